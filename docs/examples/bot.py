"""A complete Fan Tan bot, for every game. It needs only `pip install msgpack`.

Usage: python bot.py HOST PORT TABLE     (the table must exist and have a free seat)
"""

import socket
import sys

import msgpack

host, port, table = sys.argv[1:]
connection = socket.create_connection((host, int(port)))


def send(**message):
    packed = msgpack.packb(message)
    connection.sendall(packed.replace(b"\xc1", b"\xc1\x01").replace(b"\n", b"\xc1\x02") + b"\n")


def messages():
    for line in connection.makefile("rb"):
        yield msgpack.unpackb(line[:-1].replace(b"\xc1\x02", b"\n").replace(b"\xc1\x01", b"\xc1"))


send(type="hello", id="hello", protocol=1, name="Python bot")
send(type="sit", id="sit", table=table)
for message in messages():
    if message["type"] == "prompt":
        # Your strategy goes here. `pass` is listed last, so this plays whenever it can.
        send(type="move", prompt=message["number"], move=message["moves"][0])
    elif message["type"] == "match_ended":
        print(dict(zip(message["names"], message["totals"], strict=True)))
        send(type="leave")
    elif message["type"] == "left":
        sys.exit(0 if message["reason"] == "asked" else message["message"])
    elif message["type"] == "error":
        if "re" in message:
            sys.exit(message["message"])
        print(message["message"], file=sys.stderr)
sys.exit("the server closed the connection")
