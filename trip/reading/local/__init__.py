"""The reader that needs no model: a small network that ships with the package."""
