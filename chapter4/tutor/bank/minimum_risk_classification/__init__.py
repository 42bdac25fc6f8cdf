"""The exercises of the supplement on classification."""
