"""`--lan`, on a network of the test's own: a namespace for the computer and one for each phone."""

import shutil
import subprocess
from contextlib import ExitStack
from secrets import token_hex

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from tests.web.browsing import PHONE, TELEVISION, Devices, launch, sit, tap, write
from tests.web.serving import PYTHON

HOSTS = {"table": "192.168.77.1", "ana": "192.168.77.2", "ben": "192.168.77.3"}


def ip(arguments):
    subprocess.run(["ip", *arguments.split()], check=True, capture_output=True)


@pytest.fixture
def wifi():
    """Each host's namespace. They reach each other, and nothing else."""
    if not (shutil.which("ip") and shutil.which("zbarimg")):
        pytest.skip("needs iproute2 and zbar-tools")
    spaces = {host: f"facilitator-{host}-{token_hex(3)}" for host in HOSTS}
    with ExitStack() as made:
        for space in spaces.values():
            try:
                ip(f"netns add {space}")
            except subprocess.CalledProcessError:
                pytest.skip("this user cannot make network namespaces")
            made.callback(ip, f"netns delete {space}")
            ip(f"-n {space} link set lo up")
        table = spaces["table"]
        ip(f"-n {table} link add wifi type bridge")
        for host, space in spaces.items():
            if space != table:
                ip(f"-n {table} link add {host} type veth peer name wifi netns {space}")
                ip(f"-n {table} link set {host} master wifi up")
            ip(f"-n {space} address add {HOSTS[host]}/24 dev wifi")
            ip(f"-n {space} link set wifi up")
        yield spaces


@pytest.fixture
def devices_on(wifi, driver, tmp_path):
    with ExitStack() as opened:

        def start(host):
            (program := tmp_path / host).write_text(
                f'#!/bin/sh\nexec ip netns exec {wifi[host]} {shutil.which("chromium")} "$@"\n'
            )
            program.chmod(0o700)
            devices = Devices(opened.enter_context(launch(driver, program)))
            opened.callback(devices.close)
            return devices

        yield start


def scanned(screen, folder):
    expect(screen.locator(".qr")).to_have_js_property("complete", True)
    screen.screenshot(path=folder / "screen.png")
    read = ["zbarimg", "--quiet", "--raw", folder / "screen.png"]
    return subprocess.run(read, capture_output=True, text=True, check=True).stdout.strip()


def test_phones_scan_the_code_play_a_scene_and_outlast_a_lost_signal(
    wifi, devices_on, serve, tmp_path
):
    flags = ("--lan", "--players=Ana,Ben", "--first=Ana", "--rituals=quick")
    server = serve(*flags, python=("ip", "netns", "exec", wifi["table"], *PYTHON))
    screen = devices_on("table").open(server.address, TELEVISION)
    link = scanned(screen, tmp_path)
    assert link.startswith(f"http://{HOSTS['table']}:{server.port}/join/")
    ana, ben = (sit(devices_on(name.lower()).open(link, PHONE), name) for name in ("Ana", "Ben"))
    assert not ana.evaluate("isSecureContext")  # So the pages must do without what needs one.
    write(ana, "A canal lock behind the gasworks.")
    for asked, words in (
        ("who is here", "A lock-keeper oils the gate."),
        ("looks wrong", "The water flows uphill."),
        ("danger", "A boy may fall in, because the rail is loose."),
    ):
        expect(ben.locator(".asking")).to_contain_text(asked)
        write(ben, words)

    ip(f"-n {wifi['table']} link set ben down")
    expect(ben.locator("#connection")).to_contain_text("Reconnecting")
    write(ana, "I grab the boy by his hood.")
    ip(f"-n {wifi['table']} link set ben up")
    tap(ben, "Perilous")
    write(ben, "You tear your only coat.")
    tap(ana, "Face the danger")
    expect(screen.locator(".story")).to_contain_text("Ana succeeds, and the danger comes to pass.")
