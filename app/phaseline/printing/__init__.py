"""Pages: the setup sheet and its PDF, PNG, SVG and printer output."""
