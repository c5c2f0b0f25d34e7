"""The campaign's chart: playing on it, and drawing one's own."""
