"""What every table relies on and none owns. All of it is from the layers below."""

from dataclasses import dataclass

from fantan_server.bots.bot_pool import BotPool
from fantan_server.clock import Clock
from fantan_server.config import Config
from fantan_server.sessions.peer import Online
from fantan_server.storage.stores import Stores
from fantan_server.table.shuffler import DealSource


@dataclass(frozen=True, slots=True)
class Services:
    config: Config
    clock: Clock
    stores: Stores
    online: Online
    bots: BotPool
    deals: DealSource
