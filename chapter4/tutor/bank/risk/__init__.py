"""The exercises of §4.2."""
