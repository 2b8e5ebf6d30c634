"""Strategies, the headless runner and the arena."""
