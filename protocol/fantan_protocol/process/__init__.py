"""What the three programs share as processes: their command lines, and their children."""
