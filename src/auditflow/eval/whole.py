"""Finding the whole filing that a case was sliced from."""

import zipfile
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath

from auditflow.environment import Environment, open_filing
from auditflow.errors import AuditError, UsageError
from auditflow.eval.slices import Slice
from auditflow.taxonomy.library import Library
from auditflow.xbrl.values import Fact, local_name


class WholeFilings:
    """The zips and unpacked filings at any depth of a folder."""

    def __init__(self, folder: Path, library: Library) -> None:
        self._by_schema: dict[str, list[Path]] = {}
        for schema, path in _schemas(folder):
            self._by_schema.setdefault(schema.lower(), []).append(path)
        if not self._by_schema:
            raise UsageError(f"{folder} holds no filing; name a folder of zips or unpacked filings")
        self._library = library
        self._open = lru_cache(maxsize=8)(self._load)

    def find(self, text: Slice) -> Environment | None:
        """A schema's name is shared by amendments and drafts, so the facts must agree too."""
        paths = self._by_schema.get((text.schema or "").lower(), ())
        found = {
            env.filing.sha256: env
            for path in paths
            if (env := self._open(path)) and _holds(env, text)
        }
        return next(iter(found.values())) if len(found) == 1 else None

    def _load(self, path: Path) -> Environment | None:
        with suppress(AuditError):  # the scores say how many cases had their whole filing
            return open_filing(path, self._library)
        return None


def _schemas(folder: Path) -> Iterator[tuple[str, Path]]:
    for path in sorted(folder.rglob("*")):
        if path.suffix.lower() == ".xsd":
            yield path.name, path.parent
        elif path.suffix.lower() == ".zip":
            with suppress(zipfile.BadZipFile, OSError), zipfile.ZipFile(path) as package:
                names = map(PurePosixPath, package.namelist())
                yield from ((name.name, path) for name in names if name.suffix.lower() == ".xsd")


def _holds(env: Environment, text: Slice) -> bool:
    def number(fact: Fact) -> tuple[object, ...]:
        return local_name(fact.concept), fact.period, fact.entity, fact.value

    numbers = env.remember("numbers", lambda: set(map(number, env.filing.facts)))
    return all(number(fact) in numbers for fact in text.filing.facts if fact.value is not None)
