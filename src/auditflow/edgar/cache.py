"""Where EDGAR's files are kept."""

from pathlib import Path

from auditflow.checksums import has_record, matches_record, sha256
from auditflow.settings import Settings


def cache_folder(settings: Settings) -> Path:
    return settings.cache_dir / "edgar"


def was_fetched(path: Path) -> bool:
    """Whether we downloaded this package from EDGAR, and it has not changed since."""
    try:
        is_there = path.resolve().parent == cache_folder(Settings()).resolve()
        return is_there and has_record(path) and matches_record(path, sha256(path.read_bytes()))
    except (OSError, ValueError):
        return False
