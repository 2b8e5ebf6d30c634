"""Who is connected, who they are, and the lines on their way to them."""
