"""Which bot process plays which computer player.

A computer player is a peer like any other, but its lines go by its process's connection. So it
holds no descriptor, and moving it to another process takes only a snapshot.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count, islice

from fantan_protocol.messages.server_bots import Dismiss, Summon, To
from fantan_protocol.net.framing import encode
from fantan_server.clock import Alarm, Clock
from fantan_server.sessions.identities import Computer, Identity
from fantan_server.sessions.peer import Peer

# In one pass of the event loop, so that a restart's thousands hold nobody up.
_PLACED_AT_A_TIME = 20


@dataclass(eq=False, slots=True, kw_only=True)
class _Passenger(Peer):
    process: Peer
    heading: bytes
    on_arrival: Callable[[], None]

    def write(self, line: bytes, is_addressed: bool = False) -> None:
        if not self.closing:
            self.process.write(self.heading)
            self.process.write(line, is_addressed)


class Roster:
    def __init__(self, clock: Clock, online: dict[Identity | None, Peer]) -> None:
        self._clock = clock
        self._online = online
        self._numbers = count(1)
        self._waiting: dict[Computer, Callable[[], None]] = {}
        self._alarm = Alarm(clock, self._place_some)
        self.processes: dict[Peer, dict[int, Computer]] = {}

    def __len__(self) -> int:
        return len(self._waiting) + sum(map(len, self.processes.values()))

    def add(self, computer: Computer, on_arrival: Callable[[], None]) -> None:
        """`on_arrival` is called whenever it has a new process, and so needs a snapshot."""
        self._waiting[computer] = on_arrival
        self._alarm.ring_by(self._clock.now())

    def remove(self, computer: Computer) -> None:
        self._waiting.pop(computer, None)
        if isinstance(peer := self._online.pop(computer, None), _Passenger):
            del self.processes[peer.process][peer.number]
            peer.process.send(Dismiss(peer.number))
            peer.closing = True

    def gain(self, process: Peer) -> None:
        """It takes its share from the others."""
        self.processes[process] = {}
        share = -(-len(self) // len(self.processes))
        for computers in self.processes.values():
            self._move(list(computers.values())[share:])
        self._alarm.ring_by(self._clock.now())

    def lose(self, process: Peer) -> None:
        self._move(list(self.processes[process].values()))
        del self.processes[process]

    def _move(self, computers: list[Computer]) -> None:
        for computer in computers:
            if isinstance(peer := self._online[computer], _Passenger):
                self.remove(computer)
                self.add(computer, peer.on_arrival)

    def _place_some(self) -> None:
        for computer in list(islice(self._waiting, _PLACED_AT_A_TIME if self.processes else 0)):
            # An earlier arrival may have closed its table.
            if computer in self._waiting:
                self._place(computer, min(self.processes, key=lambda p: len(self.processes[p])))
        if self._waiting and self.processes:
            self._alarm.ring_by(self._clock.now())

    def _place(self, computer: Computer, process: Peer) -> None:
        on_arrival, number = self._waiting.pop(computer), next(self._numbers)
        self.processes[process][number] = computer
        self._online[computer] = _Passenger(
            *(process.outlet, process.on_pending, process.address, True, process.requests, number),
            process=process,
            heading=encode(To(number)),
            on_arrival=on_arrival,
        )
        process.send(Summon(number, computer.strategy))
        on_arrival()
