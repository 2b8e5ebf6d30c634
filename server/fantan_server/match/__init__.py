"""A match in real time: prompts, clocks, results. It returns what happened, and sends nothing."""
