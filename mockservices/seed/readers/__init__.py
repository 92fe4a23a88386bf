"""Files to plain data, for seeds and for imports: encodings, limits, and the line of every value."""
