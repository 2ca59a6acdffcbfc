"""The site as Pages serves it, with a log and a network that a test can spoil."""

import threading
from contextlib import contextmanager

from highestdie.hosting.server import SiteHandler, SiteServer

ENGINE = [
    ".wasm",
    ".bin",
    "pyodide",
    "pyscript",
    "interpreter",
    "patch",
    "unpacker",
]


class Handler(SiteHandler):
    def do_GET(self):  # noqa: N802 (http.server's name)
        host = self.server
        if host.held and any(part in self.path for part in host.held):
            host.released.wait()
        if any(part in self.path for part in host.missing):
            self.send_error(503)
        else:
            super().do_GET()

    def send_body(self, body):
        self.server.sent.append((self.path, len(body)))
        if any(part in self.path for part in self.server.cut):
            body, self.close_connection = body[: len(body) // 2], True
        super().send_body(body)


class Host(SiteServer):
    """`held`, `missing` and `cut` list parts of paths that hang, fail, or stop halfway."""

    def __init__(self, site):
        super().__init__(site, prefix="/some/highest-die/")
        self.RequestHandlerClass = Handler
        self.sent, self.held, self.missing, self.cut = [], [], [], []
        self.released = threading.Event()


@contextmanager
def hosting(site):
    with Host(site) as host:
        threading.Thread(target=host.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield host
        finally:
            host.released.set()
            host.shutdown()
