"""The server's side of its bot process. The strategies are all on the other side."""
