"""What a TLS connection costs the server, beside a plain one: `python -m tests.benchmarks.tls`.

The system's OpenSSL settings choose the key exchange. `OPENSSL_CONF=/dev/null` gives OpenSSL's own.
"""

import argparse
import json
from contextlib import ExitStack
from statistics import median

from tests.benchmarks.load import Lines, TlsLines, running

# They use up the memory that the server freed as it started.
WARM_UP_CONNECTIONS = 1000


def cost_of_a_connection(server, link, count):
    """From the call to the `welcome`. The memory is that of a connection that stays open."""
    with ExitStack() as stack:

        def connect(names):
            for name in names:
                caller = link(server.port)
                stack.enter_context(caller.socket)
                caller.socket.sendall(caller.pack(type="hello", protocol=1, name=f"guest {name}"))
                while not (messages := caller.receive()):
                    pass
                assert messages[0]["type"] == "welcome", messages

        connect(range(-WARM_UP_CONNECTIONS, 0))
        cpu, memory = server.cpu_seconds(), server.resident_kib()
        connect(range(count))
        return {
            "connection_us": (server.cpu_seconds() - cpu) / count * 1e6,
            "connection_kib": (server.resident_kib() - memory) / count,
        }


def one_round(link, args):
    with running(flags=["--limit=connections=100000"]) as server:
        return cost_of_a_connection(server, link, args.connections)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--connections", type=int, default=1000)
    args = parser.parse_args()
    rounds = {"plain": [], "tls": []}
    for _ in range(args.rounds):
        for kind, link in (("plain", Lines), ("tls", TlsLines)):
            rounds[kind].append(figures := one_round(link, args))
            print(f"{kind:>5}", *(f"{k} {v:.1f}" for k, v in figures.items()), sep="  ", flush=True)
    medians = {
        kind: {name: round(median(each[name] for each in runs), 1) for name in runs[0]}
        for kind, runs in rounds.items()
    }
    print(json.dumps(medians))


if __name__ == "__main__":
    main()
