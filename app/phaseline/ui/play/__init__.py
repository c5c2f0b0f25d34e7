"""Playing a game in the window."""
