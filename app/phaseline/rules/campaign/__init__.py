"""The campaign layer: blocks that set up one battle after another, on the areas of a chart."""
