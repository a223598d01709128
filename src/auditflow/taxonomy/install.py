"""Listing taxonomy years, and installing them into the cache ahead of an audit."""

import zipfile
from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from auditflow.errors import TaxonomyError
from auditflow.files import write_atomically
from auditflow.taxonomy import addresses
from auditflow.taxonomy.graph import meta_model
from auditflow.taxonomy.library import Library
from auditflow.taxonomy.packages import package_contents

# The SEC's schemas that operating companies import, published yearly under one pattern.
_SEC_SCHEMAS = ("dei", "country", "currency", "exch", "naics", "sic", "stpr")


class Holding(NamedTuple):
    year: int
    place: Path | None  # of the main schema
    relationships: bool
    lists: bool


def holdings(library: Library) -> list[Holding]:
    find = library.sources.find
    years = [
        Holding(
            year,
            schema.path if (schema := find(addresses.main_schema(year))) else None,
            bool(find(addresses.entry_point(year))),
            all(map(find, addresses.non_negative_lists(year))),
        )
        for year in range(addresses.FIRST_YEAR, date.today().year + 2)
    ]
    return years if years[-1].place else years[:-1]


def install_year(library: Library, year: int) -> list[str]:
    """Download and compile a year. Returns what could not be had, short of the main schema."""
    library.declared(addresses.main_schema(year))
    sec = [f"https://xbrl.sec.gov/{name}/{year}/{name}-{year}.xsd" for name in _SEC_SCHEMAS]
    if year >= 2023:
        sec += [f"https://xbrl.sec.gov/{n}/{year}/{n}-sub-{year}.xsd" for n in ("dei", "ecd")]
    if year >= 2024:
        sec.append(f"https://xbrl.sec.gov/cyd/{year}/cyd-{year}.xsd")
    steps: list[Callable[[], object]] = [
        partial(library.non_negative, year),
        partial(library.relationships, addresses.entry_point(year)),
        *(partial(library.declared, url) for url in sec if year >= 2021),
    ]
    if year >= 2024:
        steps.append(partial(library.relationships, meta_model(year)))
    missing = []
    for step in steps:
        try:
            step()
        except TaxonomyError as error:
            missing.append(str(error))
    return missing


def install_file(library: Library, path: Path) -> int:
    """Copy a taxonomy package, or one of rule 0015's lists, into the cache. Counts the files."""
    if path.suffix.lower() == ".csv":
        return _install_list(library, path)
    contents = package_contents(path)
    if not contents:
        raise TaxonomyError(
            f"{path} has no META-INF/catalog.xml that maps its files to addresses; use the "
            "publisher's taxonomy package, or unpack it under AUDITFLOW_TAXONOMY_DIR/https/HOST"
        )
    targets = {url: _cached(library, url) for url in contents}
    with zipfile.ZipFile(path) as archive:
        if damaged := archive.testzip():
            raise TaxonomyError(f"{path} is damaged at {damaged}; download it again")
        for url, member in contents.items():
            write_atomically(targets[url], archive.read(member))
    return len(contents)


def _install_list(library: Library, path: Path) -> int:
    years = range(addresses.FIRST_YEAR, date.today().year + 2)
    lists = {url for year in years for url in addresses.non_negative_lists(year)}
    if not (urls := [url for url in lists if url.endswith(f"/{path.name}")]):
        raise TaxonomyError(f"{path.name} is not one of rule 0015's lists; keep its published name")
    for url in urls:
        write_atomically(_cached(library, url), path.read_bytes())
    return 1


def _cached(library: Library, url: str) -> Path:
    return library.sources.downloads / addresses.relative_paths(url)[0]
