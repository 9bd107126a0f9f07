"""ReWOO: one call writes a graph of tasks, which then runs without the model."""
