"""How a server is to behave."""

import secrets
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from functools import partial
from ipaddress import IPv4Network, IPv6Network

from fantan_protocol.messages.replies import Limits


@dataclass(frozen=True)
class Config:
    """`solo` is the private server of one terminal, where nobody else is kept waiting.

    `web_address` gives the URL of the page as guests reach it just now; None if none is served.
    `keep_days` is how long hand records are kept; None for ever.
    `keep_backups` is how many daily backups are kept; with 0, none is made.
    `local_networks` has the only addresses that are admitted; None if the server is open to all.
    `console_addresses` are the URLs of the page at which the owner may open the console.
    `private_secret` admits the bot processes and the owner to the private port.
    """

    limits: Limits = field(default_factory=Limits)
    password: str | None = field(default=None, repr=False)
    solo: bool = False
    trace: bool = False
    web_address: Callable[[], str | None] = lambda: None
    keep_days: int | None = None
    keep_backups: int = 0
    metrics_token: str | None = field(default=None, repr=False)
    local_networks: Container[str] | None = None
    proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    console_addresses: tuple[str, ...] = ()
    private_secret: str = field(default_factory=partial(secrets.token_urlsafe, 24), repr=False)
