"""Reads, checks and imports an itinerary that anyone wrote. `checking` is for our own, whose every fact is known."""
