"""From what a terminal sends to what the player meant by it."""
