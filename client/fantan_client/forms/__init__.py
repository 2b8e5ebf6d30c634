"""What is being entered: a choice, a table's set-up, a card or a bet."""
