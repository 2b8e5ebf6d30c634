"""`fantan-server`."""

import argparse
import gc
import getpass
import logging
import socket
import ssl
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from importlib.resources import files
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from urllib.parse import quote, urlsplit

import msgspec
import trio

from fantan_protocol import DEFAULT_PORT
from fantan_protocol.errors import Refusal
from fantan_protocol.messages.replies import Limits
from fantan_protocol.process.command_line import (
    FOLDER_IN_USE,
    Parser,
    add_password_argument,
    complain,
    password_from,
    positive_integer,
)
from fantan_protocol.process.folders import data_folder
from fantan_protocol.process.output import run_program
from fantan_protocol.text import tidy
from fantan_server import administer
from fantan_server.app import Network, serve
from fantan_server.banner import Banner
from fantan_server.config import Config
from fantan_server.net import page
from fantan_server.net.lan import Lan
from fantan_server.net.listeners import CannotListen, address_of, allow_many_files, listen
from fantan_server.net.mdns import Announcement
from fantan_server.net.proxies import Proxies
from fantan_server.net.site import Authority, Site, own_names
from fantan_server.storage.database import FolderInUse, JournalError
from fantan_server.storage.stores import Stores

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
    "line_bytes",
    "queued_bytes",
    "hello_seconds",
    "grace_seconds",
    "pause_seconds",
    "expiry_seconds",
)


def main(arguments: list[str] | None = None) -> int:
    return run_program(PROGRAM, lambda: _main(arguments), outlives_reader=True)


def _main(arguments: list[str] | None) -> int:
    parser = _parser()
    args = parser.parse_args(arguments)
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    try:
        if args.owner:
            print(args.owner(args.data.expanduser()))
            return 0
        config = _config(parser, args)
        _run(args, config, _tls(parser, args))
    except (CannotListen, JournalError, Refusal) as error:
        complain(PROGRAM, error)
        return FOLDER_IN_USE if isinstance(error, FolderInUse) else 1
    return 0


def _run(args: argparse.Namespace, config: Config, tls: ssl.SSLContext | None) -> None:
    allow_many_files()
    with ExitStack() as resources:
        listeners = [resources.enter_context(each) for each in listen(args.host, args.port)]
        stores = resources.enter_context(closing(Stores(args.data.expanduser())))
        address, uses_tls = address_of(listeners[0]), tls is not None
        site = _site(args, config.limits)
        lan = Lan(address.host)
        banner = Banner(address, lan, uses_tls, site.files is not None, site.public_url)
        config = replace(config, web_address=banner.web_address)
        name = tidy(args.name or "") or f"Fan Tan on {socket.gethostname().partition('.')[0]}"
        announcement = Announcement(name, address.port, config.password is not None, uses_tls)
        network = Network(
            listeners, lan, site, banner, tls, None if args.no_announce else announcement
        )
        # Play makes no cycles, and closed tables few, while a collection stalls every table.
        gc.freeze()
        gc.set_threshold(10_000, 5, 5)
        trio.run(serve, config, stores, network, args.exit_with_stdin)


def _site(args: argparse.Namespace, limits: Limits) -> Site:
    return Site(
        files=None if args.no_web or args.solo else page.read_page(files(page.PACKAGE)),
        names=frozenset({*own_names(socket.gethostname()), *args.allow_host}),
        public_url=args.public_url,
        proxies=Proxies(tuple(args.proxy)),
        queued_bytes=limits.queued_bytes,
    )


def _config(parser: Parser, args: argparse.Namespace) -> Config:
    limits = Limits(**dict(args.limit))
    if limits.line_bytes < Limits().line_bytes:
        parser.error(f"line_bytes can only be raised, from {Limits().line_bytes}")
    if args.solo:
        limits = msgspec.structs.replace(limits, grace_seconds=None, expiry_seconds=None)
    password = password_from(args)
    if args.ask_password:
        with suppress(EOFError):
            password = getpass.getpass("Password for this server: ")
        if not password:
            parser.error("no password was typed")
    return Config(limits, password, args.solo, args.trace, keep_days=args.keep_days)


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


def _authority(text: str) -> Authority | None:
    """As a browser would send it: a name in another script goes as punycode."""
    name, colon, port = text.partition(":")
    try:
        return Authority.parse(name.encode("idna").decode() + colon + port)
    except UnicodeError:
        return None


def _host_name(text: str) -> str:
    if not (authority := _authority(text.strip())):
        raise argparse.ArgumentTypeError(f"{text!r} is not a host name, such as cards.example.org")
    return authority.host.removesuffix(".")


def _public_url(text: str) -> str:
    with suppress(ValueError):
        url = urlsplit(text.strip())
        authority = _authority(url.netloc)
        if url.scheme in ("http", "https") and authority and not (url.query or url.fragment):
            port = f":{authority.port}" if authority.port else ""
            return f"{url.scheme}://{authority.host}{port}{quote(url.path.rstrip('/'), '/%')}/"
    raise argparse.ArgumentTypeError(
        "give a URL with no query or password, such as https://cards.example.org/"
    )


def _proxy(text: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(text.strip().strip("[]"), strict=False)
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not an address or a network, such as 127.0.0.1 or 172.17.0.0/16"
        ) from None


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
    add("--no-web", action="store_true", help="serve no page and no WebSocket")
    add(
        "--allow-host",
        type=_host_name,
        action="append",
        default=[],
        metavar="NAME",
        help="let browsers reach the server by this name too (repeatable)",
    )
    add(
        "--public-url",
        type=_public_url,
        metavar="URL",
        help="the page's address as guests reach it, for invitations and QR codes",
    )
    add(
        "--proxy",
        type=_proxy,
        action="append",
        default=[],
        metavar="ADDRESS",
        help="a reverse proxy, whose X-Forwarded-For is believed (repeatable; may be a network)",
    )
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
    add(
        "--keep-days",
        type=lambda text: min(positive_integer(text), 100_000),
        metavar="N",
        help="delete the hand records of older matches; ratings stay (default: keep them all)",
    )
    add("--trace", action="store_true", help="log every line in and out; this shows all hands")
    add("--solo", action="store_true", help="for one terminal's own game: seats wait for ever")
    add("--exit-with-stdin", action="store_true", help="stop when standard input is closed")
    owner = parser.add_argument_group("for the owner of --data, whether or not a server runs on it")
    add = partial(owner.add_mutually_exclusive_group().add_argument, dest="owner")
    for flag, task, help in (
        (
            "--status",
            administer.show_status,
            "show people, tables and the computers' delay",
        ),
        ("--list-players", administer.list_players, "list everyone whom the server knows"),
    ):
        add(flag, action="store_const", const=task, help=help)
    for flag, task_for, metavar, help in (
        ("--reset-player", administer.reset_player, "NAME|#N", "give them a new passphrase"),
        ("--remove-player", administer.remove_player, "NAME|#N", "forget them and their rating"),
        ("--backup", administer.back_up, "FILE", "copy the journal whole"),
    ):
        add(flag, type=partial(_with_value, task_for), metavar=metavar, help=help)
    return parser


def _with_value(task: Callable[[Path, str], str], value: str) -> Callable[[Path], str]:
    return lambda folder: task(folder, value)
