"""Publishers' taxonomy packages: zips whose catalog says which addresses their files have."""

import posixpath
import zipfile
from pathlib import Path

from auditflow.errors import TaxonomyError
from auditflow.taxonomy.addresses import is_address
from auditflow.xbrl import markup

MAX_BYTES = 2_000_000_000


def package_contents(path: Path) -> dict[str, str]:
    """The zip member that holds each address."""
    try:
        with zipfile.ZipFile(path) as archive:
            if _is_too_large(archive):
                raise TaxonomyError(f"{path} unpacks past the limit of {MAX_BYTES // 10**9} GB")
            names = [name for name in archive.namelist() if not name.endswith("/")]
            rewrites = [
                (str(rule.get("uriStartString")), _folder(name, str(rule.get("rewritePrefix"))))
                for name in names
                if name.endswith("META-INF/catalog.xml")
                for rule in markup.parse(archive.read(name)).iter("{*}rewriteURI")
            ]
    except (OSError, zipfile.BadZipFile, markup.MarkupError) as error:
        raise TaxonomyError(
            f"{path} cannot be read as a taxonomy package ({error}); download it again"
        ) from None
    return {
        f"{start.rstrip('/')}/{name.removeprefix(folder)}": name
        for start, folder in rewrites
        for name in names
        if name.startswith(folder) and _is_document(name)
    }


def archive_contents(url: str, archive: zipfile.ZipFile) -> dict[str, str]:
    """The member for each address, in FASB's `NAME.zip`: its folder `NAME` mirrors the site's."""
    beside, _, file = url.rpartition("/")
    folder = f"{file.removesuffix('.zip')}/"
    return {
        address: name
        for name in ([] if _is_too_large(archive) else archive.namelist())
        if name.startswith(folder) and _is_document(name)
        if is_address(address := f"{beside}/{name.removeprefix(folder)}")
    }


def _is_too_large(archive: zipfile.ZipFile) -> bool:
    return sum(member.file_size for member in archive.infolist()) > MAX_BYTES


def _is_document(name: str) -> bool:
    return name.endswith((".xsd", ".xml")) and "META-INF/" not in name


def _folder(catalog: str, prefix: str) -> str:
    folder = posixpath.normpath(posixpath.join(posixpath.dirname(catalog), prefix))
    return "" if folder == "." else f"{folder}/"
