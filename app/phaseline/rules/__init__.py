"""The scenario controller: orders in, events or a refusal out."""
