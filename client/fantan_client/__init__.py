"""The terminal program.

cli      the command line
flows    what happens in which order: the menu, solo play, hosting, joining
model    what a player knows and may do, with no idea of how it is shown
storage  what is kept on disk
keyboard from what a terminal sends to what the player meant
screens  the full-screen interface: each screen's state and keys
drawing  what those screens look like
plain    the line-by-line interface
"""
