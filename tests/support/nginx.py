"""A real nginx on loopback, which adds TLS and signs users on in front of the app."""

import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress

from support.batch import wait_for
from support.needs import need

_CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    server {
        listen 127.0.0.1:%(port)s ssl;
        ssl_certificate cert.pem;
        ssl_certificate_key key.pem;
        client_max_body_size 200m;
        location / {
            proxy_pass %(app)s;
            proxy_set_header Host $http_host;
            proxy_set_header X-Forwarded-For $remote_addr;
            proxy_set_header X-Forwarded-Proto $scheme;
            %(sign_on)s
        }
    }
}
"""
_SIGN_ON = """
            auth_basic Company;
            auth_basic_user_file users;
            proxy_set_header X-Forwarded-Email $remote_user;
            proxy_set_header X-AuditFlow-Proxy-Secret %s;
"""


@contextmanager
def proxying(app, folder, secret=None, users=None):
    """Yields the proxy's address. With a secret, it admits only `users`: names with passwords."""
    need(shutil.which("nginx") and shutil.which("openssl"), "Debian's nginx and openssl")
    folder.mkdir()
    certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem"
    subprocess.run(["openssl", *certify.split()], cwd=folder, check=True, capture_output=True)
    lines = (f"{name}:{{PLAIN}}{password}\n" for name, password in (users or {}).items())
    (folder / "users").write_text("".join(lines))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    values = {"port": port, "app": app, "sign_on": _SIGN_ON % secret if secret else ""}
    (folder / "nginx.conf").write_text(_CONFIG % values)
    with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_for(lambda: process.poll() is not None or _listens(port))
            assert process.poll() is None, "nginx did not start"
            yield f"https://127.0.0.1:{port}"
        finally:
            process.terminate()


def _listens(port):
    with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False
