"""The kinds of number: exact, symbolic and float64, singly and in arrays."""
