from auditflow.environment import Environment
from auditflow.environment.cover import as_flag
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.cash_flows import (
    CHANGE_BEFORE_EXCHANGE,
    CHANGE_WITH_EXCHANGE,
    CONTINUING,
    DISCONTINUED,
    DISPOSAL_GROUP,
    HEADING,
    cash_flow_statements,
)
from auditflow.rules.kit import Conditions, fail, require
from auditflow.rules.kit.forms import REGISTRATION, all_but
from auditflow.xbrl.values import CALCULATION, local_name

RULE = dqc_rule(
    "0048",
    "The cash flow calculation ends in the change in cash",
    kind="structure",
    idle="the filing has no cash flow statement, or is not a periodic report",
    relies_on=("presentation",),
)

_CHANGES = {
    local_name(change) + scope
    for change in (CHANGE_WITH_EXCHANGE, CHANGE_BEFORE_EXCHANGE)
    for scope in ("", "ContinuingOperations", DISPOSAL_GROUP)
}
_HALVES = {local_name(CONTINUING), local_name(DISCONTINUED)}


@RULE.assertion(7482, forms=all_but(REGISTRATION))
def the_root_is_the_change_in_cash(env: Environment) -> Conditions:
    """The cash flow statement must have a calculation, whose top is the change in cash, cash
    equivalents and restricted cash, or the net flows of both continuing and discontinued
    operations. Of several such statements, one is enough. An emerging growth company may end its
    calculation in another concept. Only periodic reports are checked."""
    statements = cash_flow_statements(env)
    roots = {s: names for s in statements if (names := env.graph.roots(CALCULATION, s.role))}
    if statements and not roots:
        yield fail(
            HEADING,
            '"{title}" has no calculation. Add one that sums its sections into the change in cash, '
            f"{CHANGE_WITH_EXCHANGE}.",
            title=statements[0].title,
        ).at(statements[0].role)
    tops = [set(map(local_name, names)) for names in roots.values()]
    holds = any(names & _CHANGES or names >= _HALVES for names in tops)
    flags = env.facts_of("dei:EntityEmergingGrowthCompany", ())
    for statement, names in roots.items():
        condition = require(
            holds,
            HEADING,
            'The calculation of "{title}" ends in {roots:concept}, not in the change in cash. Tag '
            f"the net change as {CHANGE_WITH_EXCHANGE}, even if no cash is restricted, and put it "
            "at the top of the calculation.",
            title=statement.title,
            roots=names,
        )
        arcs = (env.graph.children(CALCULATION, name, statement.role)[0] for name in names)
        condition.at(statement.role).citing(arcs)
        yield condition.excused_if(
            flags and as_flag(flags[0]), "the filer is an emerging growth company"
        )
