"""A real `facilitator serve`, and pages that speak its protocol without a browser."""

import json
import signal
import subprocess
import sys
from functools import partial
from itertools import count
from urllib.parse import urlsplit

from websockets.sync.client import connect

PATIENCE = 60  # Seconds. Only a failing test waits this long.
IDS = count()
PYTHON = (sys.executable, "-m", "facilitator")


class Server:
    """`python` is how the program is started, and `config` is added to its config."""

    def __init__(self, folder, *flags, nudge_seconds=0, config="", python=PYTHON, env=None):
        self.python, self.env = python, env
        self.folder, self.flags, self.port, self.pages = folder, flags, 0, []
        self.games, self.config = folder / "games", folder / "config.toml"
        table = f"[table]\nnudge_seconds = {nudge_seconds}\ngames_folder = 'games'"
        self.config.write_text(f"{table}\n{config}")
        self.start()

    def command(self):
        own = ["--port", str(self.port), "--config", str(self.config)]
        return [*self.python, "serve", *own, *map(str, self.flags)]

    def start(self):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        # A shell's background job inherits an ignored Ctrl-C, which a terminal's does not.
        interruptible = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
        self.process = subprocess.Popen(
            self.command(), text=True, env=self.env, preexec_fn=interruptible, **pipes
        )
        self.address = self.process.stdout.readline().strip()
        assert self.address, self.process.communicate()[1]
        self.port = urlsplit(self.address).port
        self.origin = f"http://127.0.0.1:{self.port}"

    def stop(self, how=signal.SIGTERM):
        """Gives what the server wrote to standard error."""
        self.process.send_signal(how)
        self.process.wait(PATIENCE)
        with self.process.stdout, self.process.stderr as errors:
            self.directions = self.process.stdout.read()
            return errors.read()

    def crash_and_restart(self):
        assert "Traceback" not in self.stop(signal.SIGKILL)
        self.start()

    def close(self):
        for page in self.pages:
            page.socket.close()
        errors = "" if self.process.stderr.closed else self.stop()
        assert "Traceback" not in errors, errors

    def page(self, link, claim=None, **options):
        self.pages.append(Page(link, claim, **options))
        return self.pages[-1]

    def screen(self):
        return self.page(self.address)

    def join_link(self):
        screen = self.screen()
        screen.socket.close()
        return screen.view["screen"]["links"][0]

    def phone(self, name, **options):
        phone = self.page(self.join_link(), **options)
        phone.claim = phone.ask(do="sit", name=name)["claim"]
        return phone


def socket_for(link, **options):
    parts = urlsplit(link)
    address = f"ws://{parts.netloc}/live/{parts.path.split('/')[-1]}"
    given = {"origin": f"http://{parts.netloc}", "proxy": None, "max_queue": None} | options
    return connect(address, open_timeout=PATIENCE, close_timeout=1, **given).__enter__()


class Page:
    def __init__(self, link, claim=None, **options):
        self.link, self.claim, self.socket = link, claim, socket_for(link, **options)
        self.view, self.lines, self.replies, self.heard = {}, [], {}, []
        self.ask(do="hello", claim=claim)

    def send(self, **message):
        message = {"id": str(next(IDS))} | message
        self.socket.send(json.dumps(message))
        return message["id"]

    def receive(self):
        self.heard.append(self.socket.recv(PATIENCE))
        news = json.loads(self.heard[-1])
        self.replies |= {reply.pop("id"): reply for reply in news.pop("replies", ())}
        self.lines = news.pop("redraw", self.lines) + news.pop("lines", [])
        for part, now in news.items():
            self.view[part] = (self.view.get(part) or {}) | now if isinstance(now, dict) else now

    def until(self, holds):
        while not holds():
            self.receive()

    def reply(self, request):
        self.until(lambda: request in self.replies)
        return self.replies.pop(request)

    def ask(self, **message):
        return self.reply(self.send(**message))

    def caught_up(self):
        self.ask(do="ping")
        return self

    def say(self, text, **more):
        return self.ask(do="say", text=text, **more)

    def play(self, *texts):
        for text in texts:
            assert self.say(text) == {}, text

    @property
    def seat_view(self):
        return self.caught_up().view["seatView"]

    @property
    def board(self):
        return self.caught_up().view["board"]

    @property
    def story(self):
        return [line["text"] for line in self.caught_up().lines if line["kind"] == "story"]


def seated(server):
    return [server.phone(name) for name in ("Ana", "Ben", "Cy")]


def open_scene(ana, ben, cy):
    ana.play("/place A flooded underpass.")
    ben.play("/people A busker tunes a wet guitar.")
    cy.play("/bizarre The water flows uphill.")
    ben.play("/danger The busker will lose his pitch, because a warden is coming.")
