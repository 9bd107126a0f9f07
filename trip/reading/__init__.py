"""Reads a message by rules. Small readers make claims on spans of the text; one resolver settles them."""
