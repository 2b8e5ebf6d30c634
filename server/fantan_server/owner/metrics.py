"""The server's status, as Prometheus reads it. No label holds anything that a player chose."""

import shutil
from collections import Counter
from collections.abc import Iterator, Sized
from dataclasses import dataclass

from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, InfoMetricFamily, Metric
from prometheus_client.registry import Collector

from fantan_server.owner.status import Computers, Status
from fantan_server.storage.automatic_backups import last_made_at
from fantan_server.storage.transaction import Transaction

# Every state is always reported, so that a graph shows 0 and not a gap.
_STATES = ("waiting", "playing", "finished", "paused", "asleep")


def exposition(status: Status, connections: Sized, transaction: Transaction) -> bytes:
    registry = CollectorRegistry()
    registry.register(_Server(status, connections, transaction))
    ProcessCollector(registry=registry)
    return generate_latest(registry)


@dataclass(eq=False)
class _Server(Collector):
    status: Status
    connections: Sized
    transaction: Transaction

    def collect(self) -> Iterator[Metric]:
        status, folder = self.status, self.transaction.path.parent
        yield InfoMetricFamily("fantan", "The server's release.", {"version": status.version})
        yield _gauge("uptime_seconds", "Time since the server started.", status.uptime_seconds)
        yield _gauge("connections", "Open connections of every kind.", len(self.connections))
        yield _gauge("people", "Players who are connected.", len(status.people))
        tables = GaugeMetricFamily("fantan_tables", "Open tables.", labels=["state"])
        counts = Counter(table.state for table in status.tables)
        for state in _STATES:
            tables.add_metric([state], counts[state])
        yield tables
        yield from _of_computers(status.computers)
        yield _gauge("journal_bytes", "The journal's size.", status.journal_bytes)
        yield CounterMetricFamily(
            "fantan_journal_commits", "Commits to the journal.", self.transaction.commits
        )
        yield _gauge(
            "disk_free_bytes", "Room on the journal's disk.", shutil.disk_usage(folder).free
        )
        yield _gauge(
            "last_backup_timestamp_seconds",
            "When the newest daily backup was made, or 0.",
            last_made_at(folder),
        )


def _of_computers(computers: Computers) -> Iterator[Metric]:
    yield _gauge("computer_players", "Computer players who are seated.", computers.seated)
    yield _gauge("bot_processes", "Processes that run the computer players.", computers.processes)
    yield _gauge(
        "computer_lateness_p99_seconds",
        "The lateness within which 99% of the computer players' recent moves came.",
        computers.lateness.p99_seconds if computers.lateness else 0,
    )
    yield _gauge(
        "past_capacity",
        "1 while new tables are refused because the computer players are late.",
        computers.past_capacity,
    )


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"fantan_{name}", meaning, value)
