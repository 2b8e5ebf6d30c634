"""What the owner of the data folder can ask of a server, whether or not it is running."""
