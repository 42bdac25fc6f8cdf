"""The Python behind the Solve page. It runs in the browser."""
