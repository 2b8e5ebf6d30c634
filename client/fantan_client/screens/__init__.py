"""The full-screen interface. Only `terminal` drives prompt_toolkit."""
