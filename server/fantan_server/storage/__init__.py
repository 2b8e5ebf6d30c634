"""What the server keeps on disk: several stores in one SQLite file, with one commit for all."""
