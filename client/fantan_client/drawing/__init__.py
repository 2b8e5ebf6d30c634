"""What the full-screen interface looks like: functions that draw the model on a canvas."""
