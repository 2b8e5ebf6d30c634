"""What the client keeps on disk. A file that cannot be read is reported and never overwritten."""
