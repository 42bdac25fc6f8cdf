"""`chapter4 site`: the book, its exercises and a solver, as a folder of static files."""
