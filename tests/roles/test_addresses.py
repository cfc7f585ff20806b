"""The address rule is a pure function: nothing here opens a socket."""

from ipaddress import IPv6Address

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sverka.roles.sources.addresses import is_public, refusal
from sverka.roles.sources.fetch import RefusedError, parse_url

PRIVATE = """127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.8
198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1%eth0 fd00::1 fec0::1 ff0e::1
::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2002:a00:1:: 2001::1 2001:db8::1"""


@pytest.mark.parametrize("address", PRIVATE.split())
def test_private_addresses_are_refused(address):
    assert "--allow-host wiki:80" in refusal("wiki", 80, [address], [])


@pytest.mark.parametrize("address", ["93.184.216.34", "2606:4700::1111", "64:ff9b::5db8:d822"])
def test_public_addresses_pass(address):
    assert refusal("example.org", 443, [address], []) is None


@given(st.ip_addresses(v=4))
def test_an_address_is_judged_alike_inside_ipv6(address):
    for prefix in ("::ffff:0:0", "64:ff9b::"):
        assert is_public(str(IPv6Address(prefix) + int(address))) == is_public(str(address))


def test_one_private_address_among_public_ones_is_enough():
    assert refusal("example.org", 443, ["93.184.216.34", "10.0.0.1"], [])


@pytest.mark.parametrize(
    ("host", "port", "allowed", "passes"),
    [
        ("wiki.lan", 8080, "WIKI.lan", True),
        ("wiki.lan", 8080, "wiki.lan:8080", True),
        ("::1", 80, "[::1]:80", True),
        ("wiki.lan", 22, "wiki.lan:8080", False),
        ("other.wiki.lan", 80, "wiki.lan", False),
        ("wiki.lan", 80, "10.0.0.1", False),
    ],
)
def test_a_named_host_allows_only_itself(host, port, allowed, passes):
    assert (refusal(host, port, ["10.0.0.1"], [allowed]) is None) == passes


@pytest.mark.parametrize(
    "url", ["file:///notes.txt", "ftp://a.example", "a.example", "http://", "http://a:99999"]
)
def test_only_web_addresses_are_taken(url):
    with pytest.raises(RefusedError, match="not a web address"):
        parse_url(url)


def test_a_login_is_refused_without_being_repeated():
    with pytest.raises(RefusedError, match="login") as error:
        parse_url("https://ann:swordfish@a.example/")
    assert "swordfish" not in str(error.value)


def test_spellings_of_one_page_agree():
    assert str(parse_url("HTTPS://A.example:443#top")) == str(parse_url("https://a.example/"))
