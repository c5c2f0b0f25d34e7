"""Laying out a table. The tools need only a Canvas and a Desk, so any page can use them."""
