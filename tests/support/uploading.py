"""Sending filings to the review app."""

import io
import zipfile

from support.batch import wait_for


def loose(draft, inline=False):
    """Its files, each as a name and its bytes."""
    return [(path.name, path.read_bytes()) for path in sorted(draft.write(inline).parent.iterdir())]


def zipped(draft, inline=False):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in loose(draft, inline):
            archive.writestr(zipfile.ZipInfo(name), content)
    return packed.getvalue()


def send(client, files):
    sent = client.post("/api/uploads", files=[("files", file) for file in files])
    assert sent.status_code == 202, sent.text
    return sent.json()


def outcomes(client, uploads):
    """Once they are finished."""

    def settled():
        found = [client.get(f"/api/uploads/{upload['id']}").json() for upload in uploads]
        return all(upload["state"] in ("done", "failed") for upload in found) and found

    return wait_for(settled, 240)


def finished(client, files):
    return outcomes(client, send(client, files))
