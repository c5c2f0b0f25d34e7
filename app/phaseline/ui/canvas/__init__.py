"""The table on screen: panning, zooming, and the tools that work on it."""
