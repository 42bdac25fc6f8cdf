"""The exercises of §4.1."""
