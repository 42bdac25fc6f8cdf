"""The exercises of §4.5."""
