"""The typed state, then one file a node."""
