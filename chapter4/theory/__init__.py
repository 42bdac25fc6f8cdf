"""The formulas: a module for each section, named like its notebook."""
