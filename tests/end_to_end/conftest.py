import pytest

from tests.end_to_end.processes import ServerProcess
from tests.end_to_end.traffic import validate_log


@pytest.fixture
def start_server(tmp_path):
    """Afterwards, all that went over each server's wires must fit the schema."""
    servers = []

    def start(*flags, **settings):
        servers.append(ServerProcess(tmp_path / f"server{len(servers)}", *flags, **settings))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()
    for server in servers:
        log = server.log.read_text()
        assert "Traceback" not in log, log[log.index("Traceback") :][:3000]
        assert validate_log(log) or " <- " not in log


@pytest.fixture
def server(start_server):
    return start_server()
