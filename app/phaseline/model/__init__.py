"""Frozen values: tables, forces, units, orders, the state of a game and a view of it."""
