"""Putting a filing's files where a worker can read them."""

import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from auditflow.errors import AuditError


@contextmanager
def on_disk(files: Mapping[str, bytes]) -> Iterator[Path]:
    """The filing's path: its one file, or else their folder."""
    folder = Path(tempfile.mkdtemp(prefix="auditflow-upload-"))
    try:
        try:
            for name, content in files.items():
                (folder / name).write_bytes(content)
        except OSError as error:
            raise AuditError(f"the files cannot be saved ({error.strerror}); try again") from None
        yield folder / next(iter(files)) if len(files) == 1 else folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
