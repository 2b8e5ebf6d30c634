"""`fantan-server`."""

import argparse
import getpass
import logging
import socket
import ssl
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from importlib.resources import files

from fantan_protocol.process.loading import loading

with loading():
    import msgspec
    import trio

    from fantan_protocol.errors import Refusal
    from fantan_protocol.messages.replies import Limits
    from fantan_protocol.process.command_line import (
        FOLDER_IN_USE,
        PASSWORD_VARIABLE,
        Parser,
        complain,
        password_from,
    )
    from fantan_protocol.process.garbage import Collector
    from fantan_protocol.process.output import run_program
    from fantan_protocol.text import tidy
    from fantan_server.app import Network, serve
    from fantan_server.banner import Banner
    from fantan_server.config import Config
    from fantan_server.flags import config_file, owner
    from fantan_server.flags.parser import ASK, PROGRAM, make_parser
    from fantan_server.net import page
    from fantan_server.net.lan import Lan
    from fantan_server.net.listeners import CannotListen, address_of, allow_many_files, listen
    from fantan_server.net.local_networks import LocalNetworks
    from fantan_server.net.mdns import Announcement
    from fantan_server.net.proxies import Proxies
    from fantan_server.net.server_key import ServerKey
    from fantan_server.net.site import Site, own_names
    from fantan_server.storage.automatic_backups import NoBackup, before_migrating
    from fantan_server.storage.database import FolderInUse, JournalError
    from fantan_server.storage.restoring import restore
    from fantan_server.storage.stores import Stores


def main(arguments: list[str] | None = None) -> int:
    return run_program(PROGRAM, lambda: _main(arguments), outlives_reader=True)


def _main(arguments: list[str] | None) -> int:
    parser = make_parser()
    args = config_file.parse_args(parser, arguments)
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    try:
        if owner.run(parser, args):
            return 0
        if args.restore:
            print(restore(args.data.expanduser(), args.restore.expanduser()))
            return 0
        config = _config(parser, args)
        _run(args, config, _tls(parser, args))
    except (CannotListen, JournalError, Refusal) as error:
        complain(PROGRAM, error)
        return FOLDER_IN_USE if isinstance(error, FolderInUse) else 1
    return 0


def _run(args: argparse.Namespace, config: Config, tls: ServerKey | None) -> None:
    allow_many_files()
    with ExitStack() as resources:
        listeners = [resources.enter_context(each) for each in listen(args.host, args.port)]
        stores = resources.enter_context(closing(_stores(args)))
        address, uses_tls = address_of(listeners[0]), tls is not None
        site = _site(args, config.limits)
        lan = Lan(address.host)
        banner = Banner(address, lan, uses_tls, site.files is not None, site.public_url)
        config = replace(
            config, web_address=banner.web_address, console_addresses=banner.console_addresses()
        )
        name = tidy(args.name or "") or f"Fan Tan on {socket.gethostname().partition('.')[0]}"
        announcement = Announcement(name, address.port, config.password is not None, uses_tls)
        network = Network(
            listeners, lan, site, banner, tls, None if args.no_announce else announcement
        )
        Collector().start()
        trio.run(serve, config, stores, network, args.exit_with_stdin)


def _stores(args: argparse.Namespace) -> Stores:
    folder = args.data.expanduser()
    try:
        before_migrating(folder)
    except NoBackup:
        if args.keep_backups:
            raise
        logging.warning("the journal could not be backed up, and is migrated all the same")
    return Stores(folder)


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
    if args.password is ASK:
        password = None
        with suppress(EOFError):
            password = getpass.getpass("Password for this server: ")
        if not password:
            parser.error("no password was typed")
    is_open = password or args.public or args.public_url or args.proxy
    if args.behind_nat and not is_open:
        parser.error(
            "behind NAT, strangers cannot be told from local callers: give the server a password "
            f"(${PASSWORD_VARIABLE}), or admit everyone who can reach it with --public"
        )
    return Config(
        limits,
        password,
        args.solo,
        args.trace,
        keep_days=args.keep_days,
        keep_backups=0 if args.solo else args.keep_backups,
        metrics_token=args.metrics_token,
        local_networks=None if is_open else LocalNetworks(),
        proxies=tuple(args.proxy),
    )


def _tls(parser: Parser, args: argparse.Namespace) -> ServerKey | None:
    if args.certificate is None:
        if args.key:
            parser.error("--key needs --certificate")
        return None
    try:
        return ServerKey.from_files(args.certificate, args.key)
    except (ssl.SSLError, ValueError):
        parser.error("--certificate and --key must be a PEM certificate and its own private key")
    except OSError as error:
        parser.error(f"cannot read the certificate or the key: {error.strerror}")
