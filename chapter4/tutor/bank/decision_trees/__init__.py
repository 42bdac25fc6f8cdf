"""The exercises of the supplement on decision trees."""
