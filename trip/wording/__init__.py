"""Puts checked data into words. Every sentence comes from a language's wording table."""
