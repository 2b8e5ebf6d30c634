"""Strategies, the headless runner, the arena, and what bot authors import."""

PROGRAM = "fantan-bot"
