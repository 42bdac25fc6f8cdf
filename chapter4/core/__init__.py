"""Numbers, tables and results: what every part of the chapter stands on."""
