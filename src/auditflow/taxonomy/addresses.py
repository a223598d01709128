"""Where the publishers keep things, and where a copy of an address lies in a folder."""

import re
from collections.abc import Collection, Iterable
from pathlib import PurePosixPath

from auditflow.errors import TaxonomyError

FIRST_YEAR = 2020
PUBLISHERS = frozenset(
    {"xbrl.fasb.org", "xbrl.sec.gov", "xbrl.ifrs.org", "xbrl.org", "www.xbrl.org", "www.w3.org"}
)
_DQC = "raw.githubusercontent.com/DataQualityCommittee/dqc_us_rules/"
# FASB's meta model begins in 2024. The DQC's rules for 2023 use XBRL US's forerunner of it.
META_MODEL_2023 = (
    "https://raw.githubusercontent.com/xbrlus/xule/main/unitTests/output/meta/Meta-2023/"
)
FIRST_META_MODEL_YEAR = 2023
FIRST_PLANS_YEAR = 2025  # in which a rule reads the relationships for benefit plans
LATEST_RELEASE = "master"  # a branch, whose files change
_LISTS = {
    "0079": ("dqc_0079.csv",),
    "0081": (
        "child_elements_promotable_to_sibling.csv",
        "child_elements_promotable_to_sibling_of_parent_element.csv",
        "elements_excluded_from_rule.csv",
        "parent_elements_with_children_promotable_to_sibling.json",
        "sibling_elements_with_siblings_demotable_to_descendant.json",
        "siblings_demotable_to_child.csv",
    ),
    "0094": ("dqc_0094.csv",),
}
LISTED_RULES = ("0015", *_LISTS)
# Published beside rule 0081's lists. They hold the DQC's messages, and ours are our own.
UNUSED_LISTS = frozenset(
    {"child_should_be_sibling_message-9277.csv", "sibling_should_be_child_message-9278.csv"}
)
_ADDRESS = re.compile(r"(https?)://((?:\w[\w.+-]*/)+\w[\w.+-]*)", re.ASCII)
_DQC_ALIASES = re.compile(
    r"^https://(github\.com/DataQualityCommittee/dqc_us_rules/(raw|blob)/"
    rf"|{re.escape(_DQC)})(refs/(heads|tags)/)?"
)
_US_GAAP = re.compile(r"https?://xbrl\.fasb\.org/us-gaap/(\d{4})")


def is_address(url: str) -> bool:
    return bool(_ADDRESS.fullmatch(url))


def relative_paths(url: str) -> list[PurePosixPath]:
    """SCHEME/HOST/PATH, then the same under the other scheme: publishers serve both."""
    if not (found := _ADDRESS.fullmatch(url)):
        raise TaxonomyError(f"{url} is not the address of a taxonomy file; correct the link to it")
    schemes = dict.fromkeys((found[1], "https", "http"))
    return [PurePosixPath(scheme, found[2]) for scheme in schemes]


def is_published(url: str) -> bool:
    _, host, *_ = relative_paths(url)[0].parts
    return host in PUBLISHERS or url.startswith((f"https://{_DQC}", META_MODEL_2023))


def is_at_publisher(address: str) -> bool:
    """As `is_published`, for any text."""
    return is_address(url := as_served(address)) and is_published(url)


def as_served(url: str) -> str:
    """GitHub has several addresses for a file of the DQC's. We use one."""
    return _DQC_ALIASES.sub(f"https://{_DQC}", url.removesuffix("?raw=true"))


def us_gaap_year(urls: Iterable[str]) -> int | None:
    return max((int(found[1]) for url in urls if (found := _US_GAAP.match(url))), default=None)


def us_gaap_file(year: int, stem: str, extension: str = "xsd") -> str:
    """`elts/us-gaap` gives the main schema. File names carried a full date until 2021."""
    version = f"{year}-01-31" if year <= 2021 else str(year)
    return f"https://xbrl.fasb.org/us-gaap/{year}/{stem}-{version}.{extension}"


def main_schema(year: int) -> str:
    return us_gaap_file(year, "elts/us-gaap")


def entry_point(year: int) -> str:
    """Brings in all of FASB's labels, statements and disclosures."""
    return us_gaap_file(year, "entire/us-gaap-entryPoint-all")


def plans_entry_point(year: int) -> str:
    """Of FASB's taxonomy for employee benefit plans."""
    return us_gaap_file(year, "ebp/entire/us-gaap-ebp-entryPoint-all")


def implementation_notes(year: int) -> str:
    """FASB's linkbase that pairs an amount with the enumeration that names its line."""
    return us_gaap_file(year, "elts/us-gaap-tin-def", "xml")


def archive_for(urls: Collection[str]) -> str | None:
    """FASB's zip of a whole year, if its entry point, with hundreds of files, is among these."""
    year = us_gaap_year(urls)
    return us_gaap_file(year, "us-gaap", "zip") if year and entry_point(year) in urls else None


def non_negative_lists(year: int) -> list[str]:
    """Rule 0015's lists."""
    names = [f"usgaap_{year}", f"srt_{year}" if year >= 2023 else "srt", "dei"]
    names += [f"ebp_{year}"] if year >= 2024 else []
    return [_dqc_list("0015", year, f"dqc_15_{name}_concepts.csv") for name in names]


def rule_lists(rule: str, year: int) -> list[str]:
    if rule == "0015":
        return non_negative_lists(year)
    return [_dqc_list(rule, year, name) for name in _LISTS[rule]]


def all_lists(year: int) -> list[str]:
    return [url for rule in LISTED_RULES for url in rule_lists(rule, year)]


def is_list(name: str) -> bool:
    """Of an address or a file's name. Any other published file is XML, or a rule set."""
    return name.lower().endswith((".csv", ".json"))


def is_our_list(url: str) -> bool:
    """One that our own rules read. A XULE rule set may read others, of any shape."""
    name = url.rpartition("/")[2]
    return name.startswith("dqc_15_") or any(name in names for names in _LISTS.values())


def is_rule_set(url: str) -> bool:
    return url.endswith("-ruleset.zip")


def _dqc_list(rule: str, year: int, name: str) -> str:
    """A year's lists are first published with that year's release of the rules."""
    release = "v27" if year <= 2025 else "v30" if year == 2026 else LATEST_RELEASE
    return f"https://{_DQC}{release}/dqc_us_rules/resources/DQC_US_{rule}/{name}"


def dqc_release(url: str) -> str:
    return url.removeprefix(f"https://{_DQC}").partition("/")[0]
