"""Finding a published file: in the taxonomy folder, in the cache, then at its publisher."""

import hashlib
import zipfile
from collections.abc import Iterator
from functools import cached_property, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from auditflow.errors import TaxonomyError
from auditflow.files import write_atomically
from auditflow.settings import Settings
from auditflow.taxonomy import addresses
from auditflow.taxonomy.packages import package_contents

if TYPE_CHECKING:
    from auditflow.taxonomy.download import Downloader


class Copy(NamedTuple):
    """A local copy of a published file."""

    path: Path
    member: str | None = None  # when `path` is a taxonomy package

    def read(self) -> bytes:
        if self.member is None:
            return self.path.read_bytes()
        with zipfile.ZipFile(self.path) as archive:
            return archive.read(self.member)

    def digest(self) -> str:
        status = self.path.stat()
        return _digest(self, (status.st_size, status.st_mtime_ns, status.st_ctime_ns))


@lru_cache(maxsize=8192)
def _digest(copy: Copy, unchanged_since: tuple[int, ...]) -> str:
    return hashlib.sha256(copy.read()).hexdigest()


class Sources:
    def __init__(self, settings: Settings, offline: bool) -> None:
        self._settings, self._offline = settings, offline
        self.folder = settings.taxonomy_dir
        self.downloads = settings.cache_dir / "taxonomies"
        if self.folder and not self.folder.is_dir():
            raise TaxonomyError(
                f"AUDITFLOW_TAXONOMY_DIR ({self.folder}) is not a folder; correct or unset it"
            )

    def find(self, url: str) -> Copy | None:
        return next(self._copies(url), None)

    def obtain(self, url: str) -> Copy:
        return self.find(url) or self._download(url)

    def _copies(self, url: str) -> Iterator[Copy]:
        paths = addresses.relative_paths(url)
        if self.folder:
            yield from (Copy(self.folder / p) for p in paths if (self.folder / p).is_file())
            if packaged := self._packaged.get(url.partition("://")[2]):
                yield packaged
        for root in (self.downloads, _bundled_with_arelle()):
            yield from (Copy(root / p) for p in paths if (root / p).is_file())

    @cached_property
    def _packaged(self) -> dict[str, Copy]:
        packages = sorted(self.folder.glob("*.zip")) if self.folder else []
        return {
            url.partition("://")[2]: Copy(package, member)
            for package in packages
            for url, member in package_contents(package).items()
        }

    def _download(self, url: str) -> Copy:
        relative = addresses.relative_paths(url)[0]
        remedy = f"put the file at AUDITFLOW_TAXONOMY_DIR/{relative}"
        if not addresses.is_published(url):
            raise TaxonomyError(
                f"{url} is needed, but is not at a taxonomy publisher, so it is not downloaded; "
                f"if you trust it, {remedy}"
            )
        if not url.endswith(".csv"):
            remedy = f"run `auditflow taxonomy install PACKAGE.zip`, or {remedy}"
        if self._offline:
            raise TaxonomyError(
                f"{url} is needed and is not on this machine; run once without --offline, "
                f"or {remedy}"
            )
        from filelock import FileLock

        path = self.downloads / relative
        self.downloads.mkdir(parents=True, exist_ok=True)
        # One lock for all files also keeps all processes together within the SEC's rate.
        with FileLock(self.downloads / ".lock"):
            if not path.is_file():
                try:
                    write_atomically(path, self._downloader.fetch(url))
                except TaxonomyError as error:
                    raise TaxonomyError(
                        f"{url} could not be downloaded ({error}); try again, or {remedy}"
                    ) from None
        return Copy(path)

    @cached_property
    def _downloader(self) -> "Downloader":
        from auditflow.taxonomy.download import Downloader

        return Downloader(self._settings)


@lru_cache(maxsize=1)
def _bundled_with_arelle() -> Path:
    """XBRL's own schemas."""
    package = find_spec("arelle")
    assert package and package.origin
    return Path(package.origin).parent / "resources" / "cache"
