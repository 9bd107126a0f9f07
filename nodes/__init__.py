"""The state, the nodes, and what they share."""
