"""Everything that is read from or written to text and files."""
