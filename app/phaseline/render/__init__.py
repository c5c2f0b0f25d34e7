"""QPainter functions that draw a view, shared by screen and paper."""
