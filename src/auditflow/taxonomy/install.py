"""Listing taxonomy years, and installing them into the cache ahead of an audit."""

import zipfile
import zlib
from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from auditflow.errors import DamagedFileError, TaxonomyError
from auditflow.taxonomy import addresses
from auditflow.taxonomy.library import Library
from auditflow.taxonomy.lists import ListError, read_list
from auditflow.taxonomy.packages import package_contents
from auditflow.taxonomy.taxonomy import meta_model

# The SEC's schemas that operating companies import, published yearly under one pattern.
_SEC_SCHEMAS = ("dei", "country", "currency", "exch", "naics", "sic", "stpr")

State: TypeAlias = Literal["yes", "no", "damaged"]


class InstalledYear(NamedTuple):
    year: int
    place: Path | None  # of the main schema
    states: list[State]  # of the concepts, FASB's relationships, and the DQC's lists
    damage: list[str]


def holdings(library: Library) -> list[InstalledYear]:
    years = [_holding(library, year) for year in _years()]
    return years if set(years[-1].states) != {"no"} else years[:-1]


def _years() -> range:
    return range(addresses.FIRST_YEAR, date.today().year + 2)


def _holding(library: Library, year: int) -> InstalledYear:
    """A part is there only if an audit could read all its files."""
    damage: list[str] = []

    def state(url: str) -> State:
        try:
            library.require(url)
        except DamagedFileError as error:
            damage.append(str(error))
            return "damaged"
        except TaxonomyError:
            return "no"
        return "yes"

    main, lists = addresses.main_schema(year), list(map(state, addresses.all_lists(year)))
    worst: State = "damaged" if "damaged" in lists else "no" if "no" in lists else "yes"
    states = [state(main), state(addresses.entry_point(year)), worst]
    schema = library.sources.find(main)
    return InstalledYear(year, schema.path if schema else None, states, damage)


def install_year(library: Library, year: int) -> list[str]:
    """Download and compile a year. Raises if the main schema is missing; lists anything else that
    is."""
    library.declared(addresses.main_schema(year))
    sec = [f"https://xbrl.sec.gov/{name}/{year}/{name}-{year}.xsd" for name in _SEC_SCHEMAS]
    if year >= 2023:
        sec += [f"https://xbrl.sec.gov/{n}/{year}/{n}-sub-{year}.xsd" for n in ("dei", "ecd")]
    if year >= 2024:
        sec.append(f"https://xbrl.sec.gov/cyd/{year}/cyd-{year}.xsd")
    steps: list[Callable[[], object]] = [
        *(partial(library.lists, rule, year) for rule in addresses.LISTED_RULES),
        partial(library.relationships, addresses.entry_point(year)),
        *(partial(library.declared, url) for url in sec if year >= 2021),
    ]
    if year >= addresses.FIRST_META_MODEL_YEAR:
        steps.append(partial(library.relationships, meta_model(year)))
        steps.append(partial(library.relationships, addresses.implementation_notes(year)))
    if year >= addresses.FIRST_PLANS_YEAR:
        steps.append(partial(library.relationships, addresses.plans_entry_point(year)))
    missing = []
    for step in steps:
        try:
            step()
        except TaxonomyError as error:
            missing.append(str(error))
    return missing


def install_file(library: Library, path: Path) -> int:
    """Copy a taxonomy package, or one of the DQC's lists, into the cache. Counts the files."""
    if addresses.is_list(path.name):
        return _install_list(library, path)
    contents = package_contents(path)
    if not contents:
        raise TaxonomyError(
            f"{path} has no META-INF/catalog.xml that maps its files to addresses; use the "
            "publisher's taxonomy package, or unpack it under AUDITFLOW_TAXONOMY_DIR/https/HOST"
        )
    for url in contents:
        addresses.relative_paths(url)  # refuses a bad address before anything is written
    with zipfile.ZipFile(path) as archive:
        try:
            damaged = archive.testzip()
        except zlib.error:
            damaged = "a compressed file"
        if damaged:
            raise TaxonomyError(f"{path} is damaged at {damaged}; download it again")
        for url, member in contents.items():
            library.sources.keep(url, archive.read(member))
    return len(contents)


def _install_list(library: Library, path: Path) -> int:
    if path.name in addresses.UNUSED_LISTS:
        return 0
    lists = {url for year in _years() for url in addresses.all_lists(year)}
    if not (urls := [url for url in lists if url.endswith(f"/{path.name}")]):
        rules = ", ".join(addresses.LISTED_RULES)
        raise TaxonomyError(
            f"{path.name} is not one of the DQC's lists for rules {rules}; keep its published name"
        )
    try:
        read_list(urls[0], data := path.read_bytes())
    except ListError as error:
        raise TaxonomyError(f"{path} {error}; download it again as a raw file") from None
    for url in urls:
        library.sources.keep(url, data)
    return 1
