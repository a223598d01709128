"""Which report a filing says it is. No taxonomy is needed, and a damaged filing may still say."""

from pathlib import Path
from typing import NamedTuple

from auditflow.errors import FilingError
from auditflow.xbrl import markup
from auditflow.xbrl.containers import open_package
from auditflow.xbrl.entry import find_main_documents
from auditflow.xbrl.package import Package
from auditflow.xbrl.survey import survey

_FACTS = ("EntityCentralIndexKey", "EntityRegistrantName", "DocumentType", "DocumentPeriodEndDate")
_MAX_TEXT = 200


class CoverPage(NamedTuple):
    """Each is empty where the filing does not say."""

    cik: str = ""
    entity: str = ""
    form: str = ""
    period_end: str = ""


def read_cover(path: Path) -> CoverPage:
    try:
        with open_package(path) as package:
            roots = _roots(package)
    except FilingError:
        return CoverPage()
    contexts = {c.get("id"): c for root in roots for c in root.iter(f"{{{markup.XBRLI}}}context")}
    tags = [tag for root in roots for tag in markup.select(root, "//*[@contextRef]")]

    def of_context(tag: markup.Element | None, path: str) -> list[markup.Element]:
        context = None if tag is None else contexts.get(tag.get("contextRef"))
        return [] if context is None else markup.select(context, path)

    def fact(name: str) -> markup.Element | None:
        """The registrant's rather than a co-filer's."""
        named = (tag for tag in tags if _concept(tag) == name)
        return min(named, key=lambda tag: len(of_context(tag, ".//xbrldi:*")), default=None)

    cik, entity, form, end = map(fact, _FACTS)
    dated = form if end is None else end
    return CoverPage(
        cik=_text(cik) or _text(*of_context(dated, ".//xbrli:identifier")),
        entity=_text(entity),
        form=_text(form),
        period_end=_text(*of_context(dated, ".//xbrli:endDate | .//xbrli:instant"))[:10],
    )


def _roots(package: Package) -> list[markup.Element]:
    try:
        return [document.root for document in find_main_documents(package).documents]
    except FilingError:
        found = survey(package, package.names())
    if len(found.filings) > 1:
        return []
    names = found.filings[0].names if found.filings else found.strays
    return [root for name in names if (root := markup.root_of(package.read(name))) is not None]


def _concept(tag: markup.Element) -> str:
    return str(tag.get("name") or tag.tag).rpartition("}")[2].rpartition(":")[2]


def _text(first: markup.Element | None = None, *_: markup.Element) -> str:
    parts = [] if first is None else markup.select(first, ".//text()")
    return " ".join("".join(parts).split())[:_MAX_TEXT]
