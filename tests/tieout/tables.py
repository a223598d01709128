"""Small tables that tie out, and what an audit makes of them once a number is changed."""

from support.draft import BEFORE, LAST_YEAR, NOW, PARENT_CHILD, YEAR, prefixed

EARLIER = "2023-12-31"
SEGMENTS = "StatementBusinessSegmentsAxis"


def lines(draft, periods, rows, **options):
    for concept, values in rows.items():
        for period, value in zip(periods, values, strict=True):
            draft.fact(concept, value, period, **options)


def labelled(draft, role, concept, label):
    preferred = f"http://www.xbrl.org/2003/role/{label}Label"
    draft.arc(PARENT_CHILD, role, f"ex:{role}Abstract", concept, preferredLabel=preferred)


def inventory(draft, calculation=True):
    rows = {
        "InventoryRawMaterials": (41_237, 38_914),
        "InventoryWorkInProcess": (17_592, 15_468),
        "InventoryFinishedGoods": (63_851, 59_725),
        "InventoryNet": (122_680, 114_107),
    }
    lines(draft, (NOW, BEFORE), rows)
    *parts, total = rows
    draft.role("Inventory", "Disclosure")
    if calculation:
        draft.calculation("Inventory", total, parts)
    else:
        draft.show("Inventory", *parts)
        labelled(draft, "Inventory", total, "total")


def segments(draft):
    """With a subtotal that the hierarchy does not declare."""
    members = {
        "ex:NorthMember": (52_713, 48_296, 6_841, 5_927),
        "ex:SouthMember": (31_468, 29_574, 3_592, 3_168),
        "ex:HomeMember": (84_181, 77_870, 10_433, 9_095),
        "ex:AbroadMember": (19_352, 16_843, 2_176, 1_754),
        None: (103_533, 94_713, 12_609, 10_849),
    }
    draft.role("Segments", "Disclosure")
    draft.cube("Segments", ["Revenues", "Depreciation"], {SEGMENTS: list(filter(None, members))})
    for member, values in members.items():
        rows = {"Revenues": values[:2], "Depreciation": values[2:]}
        lines(draft, (YEAR, LAST_YEAR), rows, dims=member and {SEGMENTS: member})


def allowance(draft):
    draft.role("Allowance", "Disclosure")
    for concept, balance in (
        ("ex:Allowance", "credit"),
        ("ex:Provision", "credit"),
        ("ex:Used", "debit"),
    ):
        draft.declare(concept, balance=balance)
    lines(draft, (NOW, BEFORE, EARLIER), {"ex:Allowance": (9_476, 8_153, 7_382)})
    lines(draft, (YEAR, LAST_YEAR), {"ex:Provision": (4_617, 3_529), "ex:Used": (3_294, 2_758)})
    labelled(draft, "Allowance", "ex:Allowance", "periodStart")
    draft.show("Allowance", "ex:Provision", "ex:Used")
    labelled(draft, "Allowance", "ex:Allowance", "periodEnd")


def earnings(draft):
    years, shares = (YEAR, LAST_YEAR), "WeightedAverageNumberOfSharesOutstandingBasic"
    lines(draft, years, {"NetIncomeLoss": (3_718_264, 2_946_173)})
    lines(draft, years, {shares: (1_352_718, 1_341_926)}, unit="shares")
    lines(draft, years, {"EarningsPerShareBasic": ("2.75", "2.20")}, unit="USD/shares", decimals=2)
    draft.show("Earnings", "NetIncomeLoss", shares, "EarningsPerShareBasic")


def change(draft, concept, period, value, member=None):
    """None takes the tag away."""
    dimensions = ((prefixed(SEGMENTS), member),) if member else ()
    key = prefixed(concept), (period, dimensions)
    [place] = [n for n, fact in enumerate(draft.facts) if (fact[0], fact[2]) == key]
    name, _, context, extra = draft.facts.pop(place)
    if value is not None:
        draft.facts.insert(place, (name, value, context, extra))


def in_focus(result):
    return [
        (f.rule, f.focus.concept.partition(":")[2], f.focus.period, f.focus.expected)
        for f in result.findings
    ]
