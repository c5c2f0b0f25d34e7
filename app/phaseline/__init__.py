"""Phaseline: a map-and-counter tracker for tabletop wargames.

Every module here is internal and may change. Programs drive Phaseline through the `phaseline` command.
"""
