"""FinMR itself: one pinned file."""

import hashlib
from pathlib import Path

from auditflow.downloads import Client, DownloadError, host_of
from auditflow.errors import UsageError
from auditflow.eval.dataset import Dataset, read_dataset
from auditflow.files import write_atomically
from auditflow.settings import Settings

SHA256 = "a47cbef89ffd9e52b1b41340d9605314b36a46805cba7c1718e780399bdb50df"
_MAX_BYTES = 10_000_000  # the file has 4,787,195 bytes
_DESCRIPTION = "FinMR (TheFinAI/FinMR at revision 3b1babd), checked against its SHA-256."


class _Hosts:
    """The one named, and the hub's storage hosts, to which it redirects."""

    def __init__(self, address: str) -> None:
        self._own = host_of(address)

    def __contains__(self, host: object) -> bool:
        stored = self._own == "huggingface.co" and str(host).endswith((".hf.co", ".huggingface.co"))
        return stored or host == self._own


def open_dataset(name: str, settings: Settings, offline: bool) -> Dataset:
    """A file, or `finmr`."""
    path = _obtain(settings, offline) if name.lower() == "finmr" else Path(name)
    dataset = read_dataset(path)
    return dataset._replace(name="FinMR", description=_DESCRIPTION) if _is_finmr(path) else dataset


def _obtain(settings: Settings, offline: bool) -> Path:
    path, address = settings.cache_dir / "datasets" / "finmr.parquet", settings.finmr_url
    if _is_finmr(path):
        return path
    remedy = f"get {address} by other means, and name that file"
    if offline:
        raise UsageError(f"FinMR is not in the cache, and --offline downloads nothing; {remedy}")
    try:
        client = Client(settings, _Hosts(address), (), _MAX_BYTES)
        data = client.get(address, lambda _: True)  # its checksum is verified next
    except DownloadError as error:
        raise UsageError(f"cannot download FinMR ({error}); {remedy}") from None
    if (found := hashlib.sha256(data).hexdigest()) != SHA256:
        raise UsageError(f"the download's SHA-256 checksum is {found}, not FinMR's; {remedy}")
    write_atomically(path, data)
    return path


def _is_finmr(path: Path) -> bool:
    small = path.is_file() and path.stat().st_size < _MAX_BYTES
    return small and hashlib.sha256(path.read_bytes()).hexdigest() == SHA256
