"""The wiring, and where threads are kept."""
