import asyncio
import gzip
import hashlib
import json
import shutil
import ssl
import subprocess
import time

import pytest
from support.site import Reply, serve

from sverka.documents.reader import read_document
from sverka.roles.sources import fetch as fetching
from sverka.roles.sources.fetch import FetchError, RefusedError, fetch
from sverka.roles.sources.store import Store
from sverka.roles.sources.web import keep_page, search_web


def redirect(url):
    return Reply(status=302, headers={"Location": url})


def get(site, path):
    return asyncio.run(fetch(site.url(path), [site.host]))


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost"])
def test_loopback_is_not_asked_unless_allowed(name):
    with serve({"/": "private"}) as site, pytest.raises(RefusedError, match="--allow-host"):
        asyncio.run(fetch(site.url("/").replace("127.0.0.1", name)))
    assert site.asked == []


def test_a_redirect_is_judged_anew():
    with (
        serve({"/": "private"}) as other,
        serve({"/": redirect(other.url("/"))}) as site,
        pytest.raises(RefusedError),
    ):
        get(site, "/")
    assert (site.asked, other.asked) == (["/"], [])


def test_the_host_is_named_although_its_address_is_dialled():
    def echo(request):
        request.send_response(200)
        request.end_headers()
        request.wfile.write(request.headers["Host"].encode())

    with serve({"/": echo}) as site:
        host = site.host.replace("127.0.0.1", "localhost")
        assert asyncio.run(fetch(f"http://{host}/", [host])).data == host.encode()


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (redirect("/"), "redirects more than"),
        (Reply("gone", 404), "HTTP 404"),
        (Reply(b"x" * 2000), "larger than"),
        (Reply(headers={"Content-Length": "5000"}), "larger than"),
        (Reply(gzip.compress(b"x" * 9999), headers={"Content-Encoding": "gzip"}), "larger than"),
        (Reply(b"x", headers={"Content-Encoding": "gzip, gzip"}), "compressed"),
        (Reply(b"half", headers={"Content-Length": "8"}), "could not be fetched"),
    ],
)
def test_a_bad_response_names_its_cause(reply, cause, monkeypatch):
    monkeypatch.setattr(fetching, "MAX_BYTES", 1000)
    with serve({"/": reply}) as site, pytest.raises(FetchError, match=cause):
        get(site, "/")


def test_a_page_that_trickles_runs_out_of_time(monkeypatch):
    def trickle(request):
        request.send_response(200)
        request.end_headers()
        while True:
            request.wfile.write(b".")
            time.sleep(0.02)

    monkeypatch.setattr(fetching, "MAX_SECONDS", 0.3)
    with serve({"/": trickle}) as site, pytest.raises(FetchError, match="did not arrive"):
        get(site, "/")


def test_a_page_is_fetched_once_and_kept_as_it_came(tmp_path):
    page = '<p>Hello <a href="b#x">next <b>page</b></a> <a href="mailto:a@b.example">mail</a>'
    with serve({"/old": redirect("/a"), "/a": page}) as site:
        first, *later = (
            asyncio.run(keep_page(Store(tmp_path), site.url(path), [site.host]))
            for path in ("/old", "/old", "/a#top")
        )
    assert site.asked == ["/old", "/a"]
    assert later == [first, first] and Store(tmp_path).all() == [first]
    assert first.name == site.url("/a") and first.links == {site.url("/b"): "next page"}
    assert (tmp_path / first.file).read_text() == page
    assert first.sha256 == hashlib.sha256(page.encode()).hexdigest()


def test_search_results_are_kept_but_are_not_evidence(tmp_path):
    results = [{"url": "https://a.example/x", "title": "A", "content": "B"}, {"url": "magnet:?x"}]
    with serve({"/search": json.dumps({"results": results})}) as site:
        found = asyncio.run(search_web(Store(tmp_path), site.url("/"), "a&b=c"))
    assert site.asked == ["/search?q=a%26b%3Dc&format=json"]
    assert found.links == {"https://a.example/x": "A: B"} and not found.citable


def test_a_searxng_without_json_says_how_to_mend_it(tmp_path):
    with serve({"/search": Reply("", 403)}) as site, pytest.raises(FetchError, match="formats"):
        asyncio.run(search_web(Store(tmp_path), site.url(""), "q"))


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_a_certificate_is_checked_against_the_name_and_not_the_address(monkeypatch):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=localhost"
    subprocess.run([*make.split(), "-addext", "subjectAltName=DNS:localhost"], check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain("cert", "key")
    trusting = ssl.create_default_context(cafile="cert")
    monkeypatch.setattr(fetching, "_certificates", lambda: trusting)
    with serve({"/": "Hello"}, tls=tls) as site:
        named = site.host.replace("127.0.0.1", "localhost")
        assert asyncio.run(fetching.fetch(f"https://{named}/", [named])).data == b"Hello"
        with pytest.raises(FetchError, match="certificate"):
            asyncio.run(fetching.fetch(f"https://{site.host}/", [site.host]))


def kept(body, content_type, folder):
    with serve({"/a/page": Reply(body, headers={"Content-Type": content_type})}) as site:
        return asyncio.run(keep_page(Store(folder), site.url("/a/page"), [site.host])), site


@pytest.mark.parametrize("kind", ["text/html", "text/plain", "text/csv"])
@pytest.mark.parametrize(
    ("words", "encoding", "label"),
    [
        ("Цена 5", "koi8-r", "KOI8-R"),
        ("Fee €5", "cp1252", '"iso-8859-1"'),
        ("Fee €5", "iso8859-15", "iso-8859-15"),
        ("Fee 5", "utf-16-le", "utf-16"),
        ("Fee €5", "utf-8-sig", "windows-1251"),
    ],
)
def test_the_header_names_the_encoding_as_in_a_browser(tmp_path, kind, words, encoding, label):
    page = f'<meta charset="utf-8"><p>{words}</p>' if kind == "text/html" else words
    stored, _ = kept(page.encode(encoding), f"{kind}; charset={label}", tmp_path)
    assert words in " ".join(p.text for p in read_document(tmp_path / stored.file).passages)


@pytest.mark.parametrize("label", ["utf-8", "no-such", "hex"])
def test_a_header_that_cannot_be_right_is_ignored(tmp_path, label):
    page = '<meta charset="windows-1251"><a href="b">Цена</a>'.encode("cp1251")
    stored, site = kept(page, f"text/html; charset={label}", tmp_path)
    assert stored.links == {site.url("/a/b"): "Цена"}


def test_links_start_from_the_pages_base(tmp_path):
    page = '<base href="../2025/"><a href="q3.pdf">Отчёт</a>'
    stored, site = kept(page, "text/html; charset=utf-8", tmp_path)
    assert stored.links == {site.url("/2025/q3.pdf"): "Отчёт"}
