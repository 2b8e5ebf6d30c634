"""What every table relies on and none owns."""

from dataclasses import dataclass

from fantan_server.clock import Clock
from fantan_server.computers import Computers
from fantan_server.config import Config
from fantan_server.journal import Journal
from fantan_server.players import People


@dataclass(frozen=True, slots=True)
class Services:
    config: Config
    clock: Clock
    journal: Journal
    people: People
    computers: Computers
