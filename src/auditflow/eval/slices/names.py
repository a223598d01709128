"""Giving each concept one name across sections that come without its schema."""

import re
from collections.abc import Iterable, Mapping
from urllib.parse import unquote

from auditflow.eval.slices.recovery import local
from auditflow.xbrl.markup import Element
from auditflow.xbrl.values import local_name

_STANDARD_NAMESPACE = re.compile(r"https?://(?:fasb\.org|xbrl\.sec\.gov)/([\w-]+)/\d{4}")
_STANDARD_PREFIXES = ("us-gaap", "us-gaap-ebp", "srt", "dei")
_STANDARD_ADDRESS = re.compile(r"https?://xbrl\.(?:fasb\.org|sec\.gov)/")


def name_of(element: Element) -> str:
    """The concept of a fact."""
    tag = str(element.tag)
    if not tag.startswith("{"):
        return tag
    return _prefixed(tag[1:].partition("}")[0], element.prefix or "", local(element))


def name_in(element: Element, qname: str) -> str:
    """The concept that an element's text or attribute names."""
    prefix, _, name = qname.strip().rpartition(":")
    return _prefixed(element.nsmap.get(prefix or None, ""), prefix, name)


def _prefixed(namespace: str, prefix: str, name: str) -> str:
    standard = _STANDARD_NAMESPACE.match(namespace)
    return f"{standard[1] if standard else prefix or 'ext'}:{name}"


def is_standard(name: str) -> bool:
    return name.partition(":")[0] in _STANDARD_PREFIXES


class Names:
    """The filer's own concepts go by the names that the instance gives them."""

    def __init__(self, used: Iterable[str], declared: Mapping[str, str]) -> None:
        self._own = {local_name(name): name for name in used if not is_standard(name)}
        self._declared = declared  # local names by id, where the schema has its elements

    def asked(self, name: str) -> str:
        return name if is_standard(name) else self._own.get(local_name(name), name)

    def located(self, href: str, label: str) -> str:
        """An id is `prefix_Name` by custom only; failing that, the locator's label has the name."""
        id = unquote(href.rpartition("#")[2])
        customary = id.replace("_", ":", 1)
        if is_standard(customary) or _STANDARD_ADDRESS.match(href):
            return customary
        clues = (self._declared.get(id), local_name(customary), *id.split("_"), *label.split("_"))
        return next((self._own[clue] for clue in clues if clue in self._own), customary)
