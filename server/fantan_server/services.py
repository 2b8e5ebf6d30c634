"""What every table relies on and none owns."""

from dataclasses import dataclass

from fantan_server.bots.bot_pool import Computers
from fantan_server.clock import Clock
from fantan_server.config import Config
from fantan_server.sessions.accounts import People
from fantan_server.storage.journal import Journal


@dataclass(frozen=True, slots=True)
class Services:
    config: Config
    clock: Clock
    journal: Journal
    people: People
    computers: Computers
