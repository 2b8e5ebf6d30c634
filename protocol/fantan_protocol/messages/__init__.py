"""Every message, defined once. Validation, the JSON Schema and the docs' tables come from here.

requests  client to server
replies   server to one client
game      the events of a match, and the prompt
table     the events of a table, and what describes one
record    the hand record
view      what one seat knows of a match, and the one reducer
server_bots  between a server and its own bot process; not part of the public protocol
codec     messages to and from plain maps
"""
