"""`/healthz` and `/metrics`."""

from dataclasses import replace
from ipaddress import ip_address

import pytest
from prometheus_client.parser import text_string_to_metric_families

from fantan_server.net import this_machine
from fantan_server.net.local_networks import LocalNetworks
from fantan_server.net.monitoring import Metrics
from fantan_server.owner.metrics import exposition
from tests.net.browser import message, request

TOKEN = "a-token-that-is-long"
HERE = "127.0.0.1:7752"


@pytest.fixture(autouse=True)
def own_addresses(monkeypatch):
    monkeypatch.setattr(this_machine, "own_addresses", lambda: [ip_address("192.168.1.5")])


def start(web, token=TOKEN, **settings):
    router = web.start(**settings).router

    def report():
        return exposition(router.owner.status(), router.admission.peers, web._journal.transaction)

    web.site = replace(web.site, metrics=Metrics(report, token))


async def test_a_server_that_is_full_or_has_no_page_is_healthy(web, autojump_clock):
    start(web, connections=1)
    await web.join()
    web.site = replace(web.site, files=None)
    health = await web.connect().response(request("/healthz", host="any.name.test"))
    assert (health.status, health.body) == (200, b"ok\n")
    assert (await web.connect("::1").response(request("/metrics", host=HERE))).status == 200


async def test_the_metrics_count_and_name_nobody(web, autojump_clock):
    start(web)
    ann = await web.join()
    await ann.frames(message("create", table="Secret"))
    text = (await web.connect("127.0.0.1").response(request("/metrics", host=HERE))).body.decode()
    values = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    assert (values["fantan_people",], values["fantan_connections",]) == (1, 2)
    assert (values["fantan_tables", "waiting"], values["fantan_tables", "playing"]) == (1, 0)
    assert "Ann" not in text and "Secret" not in text


@pytest.mark.parametrize(
    ("address", "headers", "status"),
    [
        ("127.0.0.1", {"host": "localhost:7752"}, 200),
        ("::1", {"host": "[::1]:7752"}, 200),
        ("192.168.1.5", {"host": "192.168.1.5:7752"}, 200),
        ("192.168.1.9", {}, 403),
        ("127.0.0.1", {"host": "cards.test"}, 403),
        ("127.0.0.1", {"x_forwarded_for": "127.0.0.1"}, 403),
        ("192.168.1.5", {"forwarded": "for=127.0.0.1"}, 403),
        ("192.168.1.9", {"authorization": f"Bearer {TOKEN[:-1]}é"}, 403),
        ("192.168.1.9", {"authorization": f"Bearer {TOKEN}"}, 200),
        ("127.0.0.1", {"authorization": f"bearer {TOKEN}", "x_real_ip": "203.0.113.9"}, 200),
    ],
)
async def test_who_may_read_the_metrics(web, autojump_clock, address, headers, status):
    start(web, local_networks=LocalNetworks())
    response = await web.connect(address).response(request("/metrics", **{"host": HERE} | headers))
    assert (response.status, b"fantan_people" in response.body) == (status, status == 200)


async def test_a_named_proxy_is_not_the_owner_and_no_token_is_not_a_token(web, autojump_clock):
    start(web, token=None, proxy="127.0.0.1")
    asked = request("/metrics", host=HERE, authorization="Bearer")
    assert (await web.connect("127.0.0.1").response(asked)).status == 403


@pytest.mark.parametrize("path", ["/metrics", "/"])
async def test_a_proxy_that_adds_no_header_is_known_by_its_http(web, autojump_clock, path):
    start(web, local_networks=LocalNetworks())
    asked = request(path, host=HERE, accept="text/html").replace(b"HTTP/1.1", b"HTTP/1.0")
    response = await web.connect("127.0.0.1").response(asked)
    assert response.status == 403
    assert b"width=device-width" in response.body, "a phone must be able to read why"
