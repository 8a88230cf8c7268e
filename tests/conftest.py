"""No test touches the user's own folders or the network, and every run draws the same examples."""

import os
import socket
from ipaddress import ip_address

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


def isolate(patch, folder):
    """Through the environment, so that subprocesses are covered too."""
    patch.setenv("XDG_CONFIG_HOME", str(folder / "config"))
    patch.setenv("XDG_DATA_HOME", str(folder / "data"))
    for name in list(os.environ):
        if name.startswith("OPENAI_") or name.upper().endswith("_PROXY"):
            patch.delenv(name)
    patch.delenv("FACILITATOR_CONFIG", raising=False)


@pytest.fixture(autouse=True, scope="session")
def folders_of_wider_fixtures(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        isolate(patch, tmp_path_factory.mktemp("home"))
        yield


@pytest.fixture(autouse=True)
def own_folders(monkeypatch, tmp_path):
    isolate(monkeypatch, tmp_path)


def is_local(host):
    host = host.decode() if isinstance(host, bytes) else host
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host in (None, "", "localhost", socket.gethostname())


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """Attempts are listed as well as refused, since the product may swallow the error."""
    attempts = []

    def guard(owner, name, host_in):
        real = getattr(owner, name)

        def guarded(*arguments, **options):
            if not is_local(host := host_in(*arguments, **options)):
                attempts.append(host)
                raise OSError(f"tests may not reach {host}")
            return real(*arguments, **options)

        monkeypatch.setattr(owner, name, guarded)

    def peer(sock, address):
        # Connecting a datagram socket only picks a route, and sends nothing.
        sends = isinstance(address, tuple) and sock.type == socket.SOCK_STREAM
        return address[0] if sends else None

    guard(socket.socket, "connect", peer)
    guard(socket.socket, "connect_ex", peer)
    guard(socket, "getaddrinfo", lambda host, *_, **__: host)
    yield attempts
    assert not attempts, f"the test reached past loopback: {attempts}"


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("NO_SKIPS") == "1" and (skipped := reporter.stats.get("skipped")):
        reporter.write_line(f"\nNO_SKIPS=1, and {len(skipped)} skipped.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
