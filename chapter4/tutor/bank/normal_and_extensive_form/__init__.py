"""The exercises of §4.4."""
