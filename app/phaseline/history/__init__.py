"""The log of a game, with undo, redo and replay."""
