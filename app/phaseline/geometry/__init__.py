"""Lengths, bases and exact distances. Everything is in inches, with x east and y north."""
