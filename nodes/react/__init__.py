"""ReAct: reason, act and observe, round after round."""
