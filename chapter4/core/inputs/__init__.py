"""From what a reader types or loads to checked labels and numbers."""
