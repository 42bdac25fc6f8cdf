"""The exercises of §4.0."""
