"""`fantan-server`."""

import argparse
import gc
import getpass
import logging
import socket
import ssl
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

import msgspec
import trio

from fantan_protocol import DEFAULT_PORT
from fantan_protocol.messages.replies import Limits
from fantan_protocol.net.address import Address
from fantan_protocol.process.command_line import (
    FOLDER_IN_USE,
    INTERRUPTED,
    Parser,
    add_password_argument,
    complain,
    password_from,
    positive_integer,
)
from fantan_protocol.process.folders import data_folder
from fantan_protocol.text import tidy
from fantan_server.app import Network, serve
from fantan_server.config import Config
from fantan_server.net.listeners import CannotListen, address_of, allow_many_files, listen
from fantan_server.net.mdns import Announcement, lan_addresses
from fantan_server.storage.database import FolderInUse, JournalError
from fantan_server.storage.journal import Journal

PROGRAM = "fantan-server"

# The rest are fixed: clients may count on them, or they only guard the decoder.
ADJUSTABLE_LIMITS = (
    "connections",
    "connections_per_address",
    "tables",
    "tables_per_address",
    "watchers",
    "requests_per_second",
    "request_burst",
    "chats_per_minute",
    "chat_burst",
    "chat_length",
    "queued_bytes",
    "hello_seconds",
    "grace_seconds",
    "expiry_seconds",
)


def main(arguments: list[str] | None = None) -> int:
    parser = _parser()
    args = parser.parse_args(arguments)
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    try:
        config = _config(parser, args)
        _run(args, config, _tls(parser, args))
    except (CannotListen, JournalError) as error:
        complain(PROGRAM, error)
        return FOLDER_IN_USE if isinstance(error, FolderInUse) else 1
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _run(args: argparse.Namespace, config: Config, tls: ssl.SSLContext | None) -> None:
    allow_many_files()
    with ExitStack() as resources:
        listeners = [resources.enter_context(each) for each in listen(args.host, args.port)]
        journal = resources.enter_context(closing(Journal(args.data.expanduser())))
        address = address_of(listeners[0])
        name = tidy(args.name or "") or f"Fan Tan on {socket.gethostname().partition('.')[0]}"
        announcement = Announcement(name, address, config.password is not None, tls is not None)
        network = Network(listeners, tls, None if args.no_announce else announcement)
        on_ready = partial(_print_addresses, address, tls is not None)
        # Play makes no cycles, and closed tables few, while a collection stalls every table.
        gc.freeze()
        gc.set_threshold(10_000, 5, 5)
        trio.run(serve, config, journal, network, on_ready, args.exit_with_stdin)


def _print_addresses(address: Address, uses_tls: bool) -> None:
    flag = " --tls (or --certificate FILE, if it is self-signed)" if uses_tls else ""
    hosts = lan_addresses(address.host)
    lines = [f"listening on {address}"]
    lines += [f"friends join with: fantan join {Address(h, address.port)}{flag}" for h in hosts]
    if not hosts:
        local = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address.host, address.host)
        lines.append(
            f"only this machine can join: fantan join {Address(local, address.port)}{flag}"
        )
    with suppress(BrokenPipeError):
        print("\n".join(lines), flush=True)


def _config(parser: Parser, args: argparse.Namespace) -> Config:
    limits = Limits(**dict(args.limit))
    if args.solo:
        limits = msgspec.structs.replace(limits, grace_seconds=None, expiry_seconds=None)
    password = password_from(args)
    if args.ask_password:
        with suppress(EOFError):
            password = getpass.getpass("Password for this server: ")
        if not password:
            parser.error("no password was typed")
    return Config(limits, password, args.solo, args.trace)


def _tls(parser: Parser, args: argparse.Namespace) -> ssl.SSLContext | None:
    if args.certificate is None:
        if args.key:
            parser.error("--key needs --certificate")
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(args.certificate, args.key)
    except ssl.SSLError:
        parser.error("--certificate and --key must be a PEM certificate and its own private key")
    except OSError as error:
        parser.error(f"cannot read the certificate or the key: {error.strerror}")
    return context


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 65536):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _limit(text: str) -> tuple[str, int]:
    name, _, value = text.partition("=")
    name = name.strip().replace("-", "_")
    if name not in ADJUSTABLE_LIMITS:
        raise argparse.ArgumentTypeError(f"{name!r} is not one of {', '.join(ADJUSTABLE_LIMITS)}")
    return name, min(positive_integer(value.strip()), 2**31 - 1)


def _parser() -> Parser:
    parser = Parser(prog=PROGRAM, description="Host games of Fan Tan.")
    add = parser.add_argument
    add(
        "--host",
        type=lambda text: text.strip().strip("[]") or None,
        help="the address to listen on (default: all interfaces)",
    )
    add("--port", type=_port, default=DEFAULT_PORT, help="default: %(default)s; 0 picks a free one")
    add(
        "--data",
        type=Path,
        metavar="DIR",
        default=data_folder() / "server",
        help="where the journal is kept (default: %(default)s)",
    )
    add("--name", help="what the LAN sees this server as (default: Fan Tan on HOSTNAME)")
    add("--no-announce", action="store_true", help="do not announce the server by mDNS")
    add_password_argument(parser)
    add("--ask-password", action="store_true", help="type the server's password at a prompt")
    add("--certificate", metavar="FILE", help="speak TLS, with this PEM certificate")
    add("--key", metavar="FILE", help="the certificate's private key, if it is a separate file")
    add(
        "--limit",
        type=_limit,
        action="append",
        default=[],
        metavar="NAME=N",
        help="change a limit (repeatable): " + ", ".join(ADJUSTABLE_LIMITS),
    )
    add("--trace", action="store_true", help="log every line in and out; this shows all hands")
    add("--solo", action="store_true", help="for one terminal's own game: seats wait for ever")
    add("--exit-with-stdin", action="store_true", help="stop when standard input is closed")
    return parser
