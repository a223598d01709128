"""Finding a published file: in the taxonomy folder, in the cache, then at its publisher."""

import zipfile
import zlib
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from auditflow.checksums import has_record, matches_record, sha256, write_recorded
from auditflow.errors import DamagedFileError, TaxonomyError
from auditflow.files import write_atomically
from auditflow.settings import Settings
from auditflow.taxonomy import addresses
from auditflow.taxonomy.packages import package_contents

if TYPE_CHECKING:
    from auditflow.taxonomy.download import Downloader


class Copy(NamedTuple):
    """A local copy of a published file."""

    url: str
    path: Path
    member: str | None = None  # when `path` is a taxonomy package

    def read(self) -> bytes:
        if self.member is None:
            return self.path.read_bytes()
        try:
            with zipfile.ZipFile(self.path) as archive:
                return archive.read(self.member)
        except (zipfile.BadZipFile, zlib.error):
            raise DamagedFileError(
                f"{self.path} is damaged at {self.member}; download it again", self.url
            ) from None

    def as_file(self, scratch: Path) -> Path:
        """For a program that wants a path. A package's member is unpacked under `scratch`."""
        if self.member is None:
            return self.path
        write_atomically(path := scratch / addresses.relative_paths(self.url)[0], self.read())
        return path

    def digest(self) -> str:
        status = self.path.stat()
        return _digest(self, (status.st_size, status.st_mtime_ns, status.st_ctime_ns))


@lru_cache(maxsize=8192)
def _digest(copy: Copy, unchanged_since: tuple[int, ...]) -> str:
    return sha256(copy.read())


class PublishedFiles:
    def __init__(self, settings: Settings, offline: bool) -> None:
        self._settings, self._offline = settings, offline
        self.folder = settings.taxonomy_dir
        self.downloads = settings.cache_dir / "taxonomies"
        if self.folder and not self.folder.is_dir():
            raise TaxonomyError(
                f"AUDITFLOW_TAXONOMY_DIR ({self.folder}) is not a folder; correct or unset it"
            )

    def find(self, url: str) -> Copy | None:
        """A cached file that has changed since it was stored does not count."""
        return next(self._copies(url), None)

    def obtain(self, url: str) -> Copy:
        return self.obtain_all([url])[0]

    def obtain_all(self, urls: Sequence[str]) -> list[Copy]:
        """Those that this machine lacks are downloaded together."""
        found = {url: self.find(url) for url in urls}
        if lacking := [url for url, copy in found.items() if not copy]:
            self._download(lacking)
        return [found[url] or self.find(url) or Copy(url, self._cached(url)) for url in urls]

    def keep(self, url: str, data: bytes) -> None:
        """Puts a file into the cache."""
        write_recorded(self._cached(url), data)

    def _cached(self, url: str) -> Path:
        return self.downloads / addresses.relative_paths(url)[0]

    def _copies(self, url: str) -> Iterator[Copy]:
        if self.folder:
            yield from _under(self.folder, url)
            if packaged := self._packaged.get(url.partition("://")[2]):
                yield Copy(url, *packaged)
        yield from (c for c in _under(self.downloads, url) if self._is_intact(c))
        yield from _under(_bundled_with_arelle(), url)

    def _is_intact(self, copy: Copy) -> bool:
        """Unlike XML, a cut list still parses. So one without a checksum is downloaded again."""
        if addresses.is_list(copy.url) and not (self._offline or has_record(copy.path)):
            return False
        return matches_record(copy.path, copy.digest())

    @cached_property
    def _packaged(self) -> dict[str, tuple[Path, str]]:
        packages = sorted(self.folder.glob("*.zip")) if self.folder else []
        return {
            url.partition("://")[2]: (package, member)
            for package in packages
            for url, member in package_contents(package).items()
        }

    def _download(self, urls: list[str]) -> None:
        for url in urls:
            if not addresses.is_published(url):
                raise TaxonomyError(
                    f"{url} is needed, but is not at a taxonomy publisher, so it is not "
                    f"downloaded; if you trust it, {_by_hand(url)}",
                    url,
                )
        if self._offline:
            raise self._failure(urls[0], "is not on this machine", "run once without --offline")
        from filelock import FileLock

        try:
            self.downloads.mkdir(parents=True, exist_ok=True)
            # One process downloads at a time, so that many open no more connections than one.
            with FileLock(self.downloads / ".lock"):
                self._fetch_archive(self._lacking(urls))
                self._downloader.fetch(self._lacking(urls), self.keep)
        except (TaxonomyError, OSError) as error:
            url = getattr(error, "url", None) or urls[0]
            raise self._failure(url, f"could not be downloaded ({error})", "try again") from None

    def _lacking(self, urls: list[str]) -> list[str]:
        return [url for url in urls if not self.find(url)]

    def _fetch_archive(self, urls: list[str]) -> None:
        if archive := addresses.archive_for(urls):
            for url, data in self._downloader.fetch_archive(archive):
                if not self.find(url):
                    self.keep(url, data)

    def _failure(self, url: str, cause: str, remedy: str) -> TaxonomyError:
        file = f"LIST.{url.rpartition('.')[2]}" if addresses.is_list(url) else "PACKAGE.zip"
        remedy += (
            "" if addresses.is_rule_set(url) else f", or run `auditflow taxonomy install {file}`"
        )
        remedy += f", or {_by_hand(url)}"
        if damaged := next(_under(self.downloads, url), None):
            return DamagedFileError(
                f"{damaged.path} is damaged: it does not match its checksum, and a sound copy "
                f"{cause}; {remedy}",
                url,
            )
        return TaxonomyError(f"{url} is needed and {cause}; {remedy}", url)

    @cached_property
    def _downloader(self) -> "Downloader":
        from auditflow.taxonomy.download import Downloader

        return Downloader(self._settings)


def _under(root: Path, url: str) -> Iterator[Copy]:
    paths = (root / relative for relative in addresses.relative_paths(url))
    return (Copy(url, path) for path in paths if path.is_file())


def _by_hand(url: str) -> str:
    return f"put the file at AUDITFLOW_TAXONOMY_DIR/{addresses.relative_paths(url)[0]}"


@lru_cache(maxsize=1)
def _bundled_with_arelle() -> Path:
    """XBRL's own schemas."""
    package = find_spec("arelle")
    assert package and package.origin
    return Path(package.origin).parent / "resources" / "cache"
