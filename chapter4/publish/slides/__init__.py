"""Lecture slides: as HTML, PDF and PowerPoint."""
