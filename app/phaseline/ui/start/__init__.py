"""The start page, and the dialog that sets up a new game."""
