"""One module for each idea of the chapter. Pure functions: no drawing, no files."""
