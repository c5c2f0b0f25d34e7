"""The parts of the print dialog."""
