import pytest

from fantan_protocol.net.address import Address, BadAddress


@pytest.mark.parametrize(
    ("typed", "host", "port"),
    [
        ("den", "den", 7752),
        ("  den.local : 80 \n", "den.local", 80),
        ("192.0.2.1:", "192.0.2.1", 7752),
        ("::1", "::1", 7752),
        ("2001:db8::1:80", "2001:db8::1:80", 7752),
        ("[::1]", "::1", 7752),
        (" [ fe80::1%eth0 ] :9", "fe80::1%eth0", 9),
        ("tcp://den:81/", "den", 81),
    ],
)
def test_addresses_as_people_type_them(typed, host, port):
    assert Address.parse(typed) == (host, port)
    assert Address.parse(str(Address(host, port))) == (host, port)


@pytest.mark.parametrize(
    "typed",
    ["", ":80", "den:0", "den:65536", "den:http", "den 80", "[::1", "[den]", "a:b:c", "a..b"],
)
def test_what_is_no_address(typed):
    with pytest.raises(BadAddress):
        Address.parse(typed)
