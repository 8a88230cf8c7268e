"""Tokens, Host, Origin, headers and limits."""

import json
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from facilitator.web.connection import MAX_MESSAGE_BYTES, MAX_MESSAGES, MAX_PHONES
from tests.web.serving import PATIENCE, Server, socket_for


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with closing(Server(tmp_path_factory.mktemp("web"), "--players=Ana,Ben", "--first=Ana")) as one:
        yield one


@pytest.fixture(scope="module")
def ana(server):
    return server.phone("Ana")


def get(server, link, **headers):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as connection:
        connection.request("GET", urlsplit(link).path, headers=headers)
        response = connection.getresponse()
        response.text = response.read().decode()
        return response


def test_each_route_needs_its_own_token(server):
    table, room = (link.split("/")[-1] for link in (server.address, server.join_link()))
    assert min(len(table), len(room)) >= 22
    routes = ["/table/{}", "/join/{}", "/qr/{}/0", "/chronicle/{}/html"]
    statuses = {
        token: [get(server, route.format(token)).status for route in routes]
        for token in (table, room, table[:-1], "%C3%A9")
    }
    assert list(statuses.values()) == [[200, 403, 200, 200], [403, 200, 200, 200], *[[403] * 4] * 2]
    assert "scan the QR code" in get(server, "/").text
    with pytest.raises(InvalidStatus, match="403"):
        socket_for(server.address[:-1])


@pytest.mark.parametrize("host", ["game.example", "localhost.example", "localhost:80; x", ""])
def test_a_wrong_host_is_refused(server, host):
    assert get(server, server.address, Host=host).status == 403
    assert get(server, server.address, Host=f"localhost:{server.port}").status == 200


@pytest.mark.parametrize("origin", ["http://game.example", "http://127.0.0.1:1", "null", None])
def test_a_wrong_origin_is_refused(server, origin):
    with pytest.raises(InvalidStatus, match="403"):
        socket_for(server.address, origin=origin)
    assert not origin or get(server, server.address, Origin=origin).status == 403


def test_the_policy_allows_nothing_inline_or_from_elsewhere(server):
    for link in (server.address, "/static/app.js", "/nowhere"):
        headers = get(server, link).headers
        policy = dict(part.split(" ", 1) for part in headers["Content-Security-Policy"].split("; "))
        sources = {
            each for name in policy if name.endswith("-src") for each in policy[name].split()
        }
        assert policy["default-src"] == "'none'"
        assert sources == {"'none'", "'self'", f"ws://127.0.0.1:{server.port}"}
        assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("no-referrer", "no-store")


def test_a_seat_needs_its_token(server, ana):
    for claim in (None, ["Ana", "wrong"], ["Ben", ana.claim[1]], ["Ana", ""]):
        other = server.page(ana.link, claim)
        assert other.seat_view is None
        assert other.say("A car wash.", speaker="Ana") == {"problem": "Take a seat first."}
        assert "Another phone" in other.ask(do="sit", name="ana")["problem"]
        assert ana.claim[1] not in "".join(other.heard + server.screen().heard)


def test_a_phone_acts_only_as_itself(server, ana):
    for line in (
        {"text": "/leave Ben"},
        {"text": "/volunteer Ben"},
        {"text": "/recap", "speaker": "Ben"},
    ):
        assert "only its own seat" in ana.say(**line)["problem"]
    for request in ({"do": "free", "name": "Ben"}, {"do": "browse"}, {"do": "resume", "file": "x"}):
        assert "Only the table screen" in ana.ask(**request)["problem"]
    assert "already" in ana.ask(do="sit", name="Ben")["problem"]
    assert "close this page" in ana.say("quit")["problem"]
    assert ana.view["screen"] is None
    ana.play("Ben: a car wash that has closed.")
    assert ana.board["scene"]["place"]["by"] == "Ana"


@pytest.mark.parametrize("junk", ["", "[]", "{", b"\x00", '{"do": "say", "id": "", "text": 1}'])
def test_an_unreadable_message_is_refused_and_the_page_plays_on(server, junk):
    screen = server.screen()
    screen.socket.send(junk)
    assert "could not read" in screen.reply("")["problem"]
    assert screen.board["seeker"] == "Ana"


def test_size_is_limited(server, ana):
    assert "over 10,000 characters" in ana.say("ab " * 4000)["problem"]
    screen = server.screen()
    screen.socket.send(json.dumps({"do": "say", "id": "1", "text": "a" * MAX_MESSAGE_BYTES}))
    with pytest.raises(ConnectionClosed):
        screen.until(lambda: False)
    assert ana.board["seeker"] == "Ana"


def test_rate_is_limited_for_the_one_page(server, ana):
    screen = server.screen()
    sent = [screen.send(do="ping") for _ in range(MAX_MESSAGES + 20)]
    assert f"over {MAX_MESSAGES} messages" in screen.reply(sent[-1])["problem"]
    assert ana.ask(do="ping") == {}


def test_phones_are_limited_but_the_screen_still_gets_in(search):
    link = search.join_link()
    for _ in range(MAX_PHONES):
        search.page(link)
    with pytest.raises(ConnectionClosed, match=f"limit of {MAX_PHONES} phones"):
        search.page(link)
    assert search.screen().board["seeker"] == "Ana"
