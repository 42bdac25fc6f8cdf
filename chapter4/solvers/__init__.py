"""Machinery that no student need read: integration, linear programs, roots, fast filters."""
