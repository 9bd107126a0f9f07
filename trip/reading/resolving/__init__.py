"""Turns clauses into acts. Whoever read the message has only quoted it; code works out each value here."""
