"""Reads a message: recognisers find its values, a reader decides what each clause does, and code resolves them."""
