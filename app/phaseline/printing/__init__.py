"""The printed page. `export` writes and prints it."""
