"""Publishers' taxonomy packages: zips whose catalog says which addresses their files have."""

import posixpath
import zipfile
from pathlib import Path

from auditflow.errors import TaxonomyError
from auditflow.xbrl import markup

MAX_BYTES = 2_000_000_000


def package_contents(path: Path) -> dict[str, str]:
    """The zip member that holds each address."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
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
        if name.startswith(folder) and name.endswith((".xsd", ".xml")) and "META-INF/" not in name
    }


def _folder(catalog: str, prefix: str) -> str:
    folder = posixpath.normpath(posixpath.join(posixpath.dirname(catalog), prefix))
    return "" if folder == "." else f"{folder}/"
