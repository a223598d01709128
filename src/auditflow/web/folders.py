"""Putting a filing's files where a worker can read them, or into a zip."""

import io
import os
import shutil
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import psutil

from auditflow.errors import AuditError

_PREFIX = "auditflow-upload-"


@contextmanager
def on_disk(files: Mapping[str, bytes], name: str = "filing") -> Iterator[Path]:
    """The filing's path: its one file, or else their folder, which is called `name`."""
    with tempfile.TemporaryDirectory(prefix=f"{_PREFIX}{os.getpid()}-") as parent:
        folder = Path(parent, name)
        try:
            folder.mkdir()
            for file, content in files.items():
                (folder / file).write_bytes(content)
        except OSError as error:
            raise AuditError(f"the files cannot be saved ({error.strerror}); try again") from None
        yield folder / next(iter(files)) if len(files) == 1 else folder


def remove_leftovers() -> None:
    """What an app that was killed left on disk. Call it before this process puts files there."""
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*-*"):
        owner = folder.name.removeprefix(_PREFIX).partition("-")[0]
        # In a container, each start of the app has the same process id.
        if owner.isdecimal() and (int(owner) == os.getpid() or not psutil.pid_exists(int(owner))):
            shutil.rmtree(folder, ignore_errors=True)


def zipped(files: Mapping[str, bytes]) -> bytes:
    """With no dates, so that the same files give the same draft."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return packed.getvalue()
