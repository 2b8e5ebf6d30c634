"""Strategies at real tables: `fantan-bot play`, and a server's own computer players."""
