import pytest

from tests.end_to_end.processes import ServerProcess
from tests.end_to_end.traffic import stop_and_inspect


@pytest.fixture
def start_server(tmp_path):
    servers = []

    def start(*flags, **settings):
        servers.append(ServerProcess(tmp_path / f"server{len(servers)}", *flags, **settings))
        return servers[-1]

    yield start
    stop_and_inspect(*servers)


@pytest.fixture
def server(start_server):
    return start_server()
