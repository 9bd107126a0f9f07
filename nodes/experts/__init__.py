"""The six experts. Each writes one report, and every mode reaches the same ones."""
