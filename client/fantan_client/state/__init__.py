"""What is known at this terminal and what may be done, with no idea of how it is shown."""
