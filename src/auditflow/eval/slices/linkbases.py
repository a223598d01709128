"""The relationships and labels of the linkbase sections."""

from decimal import Decimal
from typing import NamedTuple

from auditflow.eval.slices.names import Names
from auditflow.eval.slices.recovery import XBRLDT, Recovered
from auditflow.xbrl.markup import XLINK, Element
from auditflow.xbrl.values import Arc

_ARCROLE, _FROM, _HREF, _LABEL, _ROLE, _TO = (
    f"{{{XLINK}}}{name}" for name in ("arcrole", "from", "href", "label", "role", "to")
)
_TRUE = ("true", "1")


class Linkbase(NamedTuple):
    arcs: list[Arc]  # the effective ones, in the section's order
    cut: bool  # or holding an arc that cannot be read


def read_linkbase(section: Recovered, kind: str, names: Names) -> Linkbase:
    """`kind` is presentation, calculation or definition."""
    located, cut = _locators(section, names), section.cut
    strongest: dict[tuple[object, ...], tuple[Arc, bool]] = {}
    for element in section.named(f"{kind}Arc"):
        link = element.getparent()
        try:
            source, target = (located[link, element.get(end)] for end in (_FROM, _TO))
            arc = _arc(element, source, target, kind)
        except (KeyError, ValueError, ArithmeticError):
            cut = True
            continue
        prohibits = element.get("use") == "prohibited"
        rival = strongest.get(arc[:6])
        if rival is None or (arc.priority, prohibits) > (rival[0].priority, rival[1]):
            strongest[arc[:6]] = arc, prohibits
    return Linkbase([arc for arc, prohibits in strongest.values() if not prohibits], cut)


def read_labels(section: Recovered, names: Names) -> dict[str, dict[str, str]]:
    located = _locators(section, names)
    texts: dict[object, dict[str, str]] = {}
    for element in section.named("label"):
        by_role = texts.setdefault((element.getparent(), element.get(_LABEL)), {})
        by_role[_short(element.get(_ROLE, "label"))] = " ".join((element.text or "").split())
    labels: dict[str, dict[str, str]] = {}
    for arc in section.named("labelArc"):
        if concept := located.get((arc.getparent(), arc.get(_FROM))):
            labels.setdefault(concept, {}).update(texts.get((arc.getparent(), arc.get(_TO)), {}))
    return labels


def _locators(section: Recovered, names: Names) -> dict[object, str]:
    labelled = ((locator, locator.get(_LABEL, "")) for locator in section.named("loc"))
    return {
        (locator.getparent(), label): names.located(locator.get(_HREF, ""), label)
        for locator, label in labelled
    }


def _arc(element: Element, source: str, target: str, kind: str) -> Arc:
    link, preferred = element.getparent(), element.get("preferredLabel")
    order, weight = Decimal(element.get("order", "1")), Decimal(element.get("weight", "1"))
    if not (order.is_finite() and weight.is_finite() and abs(weight.adjusted()) < 20):
        raise ValueError(f"order {order}, weight {weight}")
    return Arc(
        _short(element.get(_ARCROLE, "")),
        "" if link is None else link.get(_ROLE, ""),
        source,
        target,
        order,
        weight,
        _short(preferred) if preferred else None,
        element.get(f"{{{XBRLDT}}}targetRole"),
        element.get(f"{{{XBRLDT}}}closed") in _TRUE,
        element.get(f"{{{XBRLDT}}}usable", "true") in _TRUE,
        int(element.get("priority", "0")),
        kind,
        element.sourceline or 0,  # type: ignore[arg-type]
    )


def _short(uri: str) -> str:
    return uri.rpartition("/")[2]
