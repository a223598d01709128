"""A loopback server in the taxonomy publishers' place."""

import io
import threading
import time
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def publisher(folder, latency=0):
    """Serves `folder`/https/HOST/PATH. `server.replies` overrides a file by its name.

    `server.busiest` is the most requests that were ever waiting out the `latency` together.
    """
    waiting = set()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append((self.path, self.headers["User-Agent"]))
            waiting.add(self)
            server.busiest = max(server.busiest, len(waiting))
            time.sleep(latency)
            waiting.remove(self)
            path = folder / f"https{self.path}"
            usual = (200, path.read_bytes(), {}) if path.is_file() else (404, b"", {})
            status, body, headers = server.replies.get(path.name, usual)
            self.send_response(status)
            for name, value in ({"Content-Length": len(body)} | headers).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *args):
            pass

    with _Server(("127.0.0.1", 0), Handler) as server:
        server.requests, server.replies, server.busiest = [], {}, 0
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


def fasb_archive(folder, year):
    """An entry for `server.replies`: the zip in which FASB also publishes a year's files."""
    data, top = io.BytesIO(), folder / f"https/xbrl.fasb.org/us-gaap/{year}"
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in sorted(top.rglob("*.x*")):
            archive.write(file, f"us-gaap-{year}/{file.relative_to(top)}")
    return {f"us-gaap-{year}.zip": (200, data.getvalue(), {})}
