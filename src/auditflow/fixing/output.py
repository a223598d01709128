"""Where the copy goes: never over the input, and whole or not at all."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from auditflow.editing.copies import Original, files_in
from auditflow.errors import UsageError
from auditflow.overwriting import refuse_overwriting
from auditflow.xbrl.containers import ZIPS
from auditflow.xbrl.package import is_visible
from auditflow.xbrl.survey import PAGES, XML

_REMEDY = "give --output another path"


def check_output(output: Path, original: Original, previous: Sequence[str]) -> None:
    target, source = (Path(os.path.realpath(path)) for path in (output, original.holder))
    if target.is_relative_to(source):
        where = "is" if target == source else "is inside"
        raise UsageError(f"{output} {where} the input, which is never changed; {_REMEDY}")
    for name in (str(original.holder), *previous):
        if os.path.lexists(name) and Path(os.path.realpath(name)).is_relative_to(target):
            raise UsageError(f"{output} would replace the input {name}; {_REMEDY}")
    refuse_overwriting(output, [original.holder, *previous])
    if original.is_zip:
        if target.exists() and not target.is_file():
            raise UsageError(f"the copy of a zip is a zip, and {output} is no file; {_REMEDY}")
    elif not target.is_dir() and (target.exists() or target.suffix.lower() in ZIPS + PAGES + XML):
        raise UsageError(
            f"the copy of this filing is a folder, and {output} names a file; {_REMEDY}"
        )
    elif target.is_dir() and (others := _strangers(target, original)):
        raise UsageError(f"{output} holds {others[0]}, which is not this filing's; {_REMEDY}")


def _strangers(folder: Path, original: Original) -> list[str]:
    """An earlier copy has none, and may be replaced."""
    return sorted(filter(is_visible, files_in(folder) - original.file_names()))


@contextmanager
def workspace(output: Path | None) -> Iterator[Path]:
    """On the output's disk, so that the copy which was audited gets there by being renamed."""
    parent = None
    try:
        if output:
            target = Path(os.path.realpath(output))
            parent = target if target.is_dir() else target.parent
            parent.mkdir(parents=True, exist_ok=True)
        folder = TemporaryDirectory(prefix=".auditflow-", dir=parent)
    except OSError as error:
        raise UsageError(f"cannot write {output} ({error.strerror}); choose another path") from None
    with folder as name:
        yield Path(name)


def deliver(copy: Path, output: Path) -> None:
    """A folder that exists is kept, since a shell may be in it."""
    target = Path(os.path.realpath(output))
    if not target.is_dir():
        copy.replace(target)
        return
    (replaced := copy.with_name("replaced")).mkdir()  # and goes with the workspace
    for name in os.listdir(copy):
        if os.path.lexists(target / name):
            (target / name).rename(replaced / name)
        (copy / name).rename(target / name)
