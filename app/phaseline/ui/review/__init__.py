"""Reviewing a game: its timeline, charts and notes, and its report."""
