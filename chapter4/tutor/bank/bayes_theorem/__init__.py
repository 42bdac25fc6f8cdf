"""The exercises of §4.3."""
