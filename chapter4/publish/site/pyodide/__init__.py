"""Python for a browser: fetching Pyodide, packing our modules for it, and running them there."""
