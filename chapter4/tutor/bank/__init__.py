"""The exercises, by notebook. Every module here is found and loaded by the catalogue."""
