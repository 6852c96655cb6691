"""A web server on 127.0.0.1. It is also the browsers' proxy, and passes nothing on."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class _Handler(SimpleHTTPRequestHandler):
    def parse_request(self):
        if not super().parse_request():
            return False
        if not self.path.startswith("/"):  # A request to a proxy names its host.
            self.send_error(502, "The network is off")
            return False
        self.server.paths.append(self.path)
        return True

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.paths = []
        """What it has been asked for."""

    def handle_error(self, *_):
        """A browser that closes drops its connections, which is no fault."""


@contextmanager
def serving(folder):
    with Server(folder) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.05,))
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()
