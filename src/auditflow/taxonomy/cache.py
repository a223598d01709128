"""Compiled results, kept on disk and in memory under a hash of all that they were made from."""

import contextlib
import hashlib
import pickle
from collections.abc import Callable, Iterable
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar, cast

from auditflow.files import write_atomically

T = TypeVar("T")

_MAX_IN_MEMORY = 4096
_CHECKSUM_BYTES = hashlib.sha256().digest_size


class CompiledCache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._memory: dict[str, Any] = {}

    def get(
        self, kind: str, inputs: Iterable[str], make: Callable[[], T], costly: bool = False
    ) -> T:
        """What is `costly` is made by one process while the others wait for it."""
        key = hashlib.sha256("\0".join((_compiler(), *inputs)).encode()).hexdigest()
        name = f"{kind}-{key[:40]}.pickle"
        if name not in self._memory:
            if len(self._memory) >= _MAX_IN_MEMORY:
                self._memory.clear()
            path = self._folder / name
            with contextlib.ExitStack() as turn:
                if costly and not path.exists():
                    from filelock import FileLock

                    with contextlib.suppress(OSError):
                        turn.enter_context(FileLock(path.with_suffix(".lock")))
                self._memory[name] = self._stored(path, make)
        return cast(T, self._memory[name])

    def _stored(self, path: Path, make: Callable[[], T]) -> T:
        with contextlib.suppress(Exception):  # absent or damaged: compile it again
            stored = memoryview(path.read_bytes())
            if stored[-_CHECKSUM_BYTES:] == _checksum(path, stored[:-_CHECKSUM_BYTES]):
                return cast(T, pickle.loads(stored))
        value = make()
        with contextlib.suppress(OSError):  # a read-only cache costs only time
            data = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
            write_atomically(path, data + _checksum(path, data))
        return value


def _checksum(path: Path, data: bytes | memoryview) -> bytes:
    """A checksum for the end of each file: a pickle with a changed byte often still loads."""
    digest = hashlib.sha256(path.name.encode())
    digest.update(data)
    return digest.digest()


@cache
def _compiler() -> str:
    """A hash of the code that compiles, so that a new release does not reuse old files."""
    code = files("auditflow.xbrl")
    modules = "values markup outline standard_links sandbox links dts_reader filing graph"
    source = b"".join((code / f"{module}.py").read_bytes() for module in modules.split())
    return hashlib.sha256(source + version("arelle-release").encode()).hexdigest()
