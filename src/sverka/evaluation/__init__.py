"""Measure any protocol against labels and baselines, and learn skills from its failures."""
