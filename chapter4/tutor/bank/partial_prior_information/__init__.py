"""The exercises of §4.6."""
