import pytest

from tests.server.bench import Server


@pytest.fixture
def make_server(tmp_path):
    servers = []

    def make(**settings):
        servers.append(Server(tmp_path / f"data{len(servers)}", **settings))
        return servers[-1]

    yield make
    for server in servers:
        server.stores.close()


@pytest.fixture
def server(make_server):
    return make_server()
