from auditflow.environment import Environment
from auditflow.environment.lists import ConceptList, Under
from auditflow.environment.paths import below
from auditflow.environment.statements import Statement
from auditflow.rules.dqc import data, dqc_rule
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import CALCULATION, PRESENTATION, concepts, local_name

RULE = dqc_rule(
    "0099",
    "Statement lines in no calculation",
    kind="structure",
    idle="the filing has no face statement",
    relies_on=("presentation",),
)

_LISTS = data("0099")
_SUPPLEMENT = _LISTS["supplemental_cash_flows"]
_CASH_HEADINGS = _SUPPLEMENT + _LISTS["other_cash_headings"]
# What may stand alone on each kind of statement.
_ON_CASH_FLOWS = ConceptList(
    _LISTS["cash_flows"],
    Under(f"{_SUPPLEMENT} NoncashInvestingAndFinancingItemsAbstract", "amounts"),
)
_ON_BALANCE_SHEETS = ConceptList(_LISTS["memoranda"])
_ON_OTHERS = ConceptList(
    _LISTS["memoranda"],
    _LISTS["plan_transfers"],
    Under("IncreaseDecreaseInStockholdersEquityRollForward", "flows"),
)
_BALANCE_SHEET, _ASSETS = concepts("StatementOfFinancialPositionAbstract Assets")
_KINDS_OF_ASSET = ConceptList(Under("AssetsAbstract", "amounts"))


@RULE.assertion(9533, each=lambda env: env.face_statements)
def lines_are_calculated(env: Environment, statement: Statement) -> Conditions:
    """Every monetary line of a face statement must be the total or a part of another of its lines
    in some calculation of the filing. Supplemental and noncash disclosures, movements of equity and
    a few memoranda, such as commitments and contingencies, may stand alone. One finding lists all
    the loose lines of a statement."""
    role, lines = statement.role, env.shown(statement.role)
    is_cash = "cash" in statement.definition.lower()
    loose = _loose_cash_flows(env, role) if is_cash else _loose_lines(env, role)
    heading = concepts(_CASH_HEADINGS if is_cash else _LISTS["income_headings"])[0]
    condition = require(
        not loose,
        None,
        'No calculation ties {named:line}{more} to the rest of "{title}". Add {each} to its '
        "total; or, if it is only a memorandum, move it to the parenthetical{aside}.",
        title=statement.title,
        named=loose[:8],
        more=f" and {len(loose) - 8} more" if loose[8:] else "",
        each="each" if loose[1:] else "it",
        aside="" if _BALANCE_SHEET in lines else f" or under {heading}",
    )
    amounts = [fact for name in loose for fact in env.facts_of(name)]  # which a waiver is tied to
    yield condition.at(role).citing([lines[name] for name in loose], amounts)


def _loose_cash_flows(env: Environment, role: str) -> list[str]:
    loose = _uncalculated(env, role, "duration", _CASH_HEADINGS)
    loose = [name for name in loose if not _ON_CASH_FLOWS.has(env, name)]
    return [name for name in loose if not _is_supplemental(env, name, role)]


def _is_supplemental(env: Environment, line: str, role: str) -> bool:
    return any(
        ConceptList(Under(_SUPPLEMENT, "headings")).has(env, heading)
        if env.is_standard(heading)
        else local_name(heading) in _LISTS["own_cash_headings"].split()
        for heading in env.graph.ancestors(PRESENTATION, line, role)
    )


def _loose_lines(env: Environment, role: str) -> list[str]:
    lines = env.shown(role)
    if "us-gaap:IncomeStatementAbstract" in lines:
        period_type, excused = "duration", _ON_OTHERS
    elif _BALANCE_SHEET in lines:
        period_type, excused = "instant", _ON_BALANCE_SHEETS
    else:
        period_type, excused = None, _ON_OTHERS
    loose = _uncalculated(env, role, period_type, _LISTS["income_headings"])
    # A shell company may report total assets and nothing that makes them up.
    itemised = (name != _ASSETS and _KINDS_OF_ASSET.has(env, name) for name in lines)
    if period_type == "instant" and _ASSETS in loose and not any(itemised):
        loose.remove(_ASSETS)
    return [name for name in loose if not excused.has(env, name)]


def _uncalculated(env: Environment, role: str, period_type: str | None, aside: str) -> list[str]:
    """The amounts, outside the headings `aside`, that no calculation joins to another of them."""
    amounts = [c.name for c in env.amounts_shown(role) if period_type in (None, c.period_type)]
    among, settled = set(amounts), set(below(env.graph, PRESENTATION, concepts(aside), role))
    for total in amounts:
        for arc in env.graph.children(CALCULATION, total):
            if arc.target in among:
                settled |= {total, arc.target}
    return [name for name in amounts if name not in settled]
