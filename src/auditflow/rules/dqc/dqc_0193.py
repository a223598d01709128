import re

from auditflow.environment import Environment
from auditflow.environment.facts import grouped_by
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.dividends import DIVIDENDS_AXIS
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import local_name

RULE = dqc_rule(
    "0193",
    "Names of members on the dividends axis",
    kind="structure",
    idle="no fact is on the dividends axis",
)

_YEAR = "[2-9][0-9]{3}"
# M1 begins M10 to M13 too, since letters and digits may follow.
_NAME = re.compile(f"([OR]{_YEAR}(Q[1-4]|H[12]|M[1-9]|A)|S{_YEAR})[A-Za-z0-9]*[Dd]ividendsMember")


@RULE.assertion(10153)
def members_name_their_dividend(env: Environment) -> Conditions:
    """The name of a member that is used on the dividends axis must begin with O or R for an
    ordinary dividend, or S for a special one; then give the year; then, unless it is special, the
    quarter, half, month or A for annual; and end in DividendsMember."""
    members = grouped_by(env.facts_on(DIVIDENDS_AXIS), lambda f: f.member(DIVIDENDS_AXIS) or "")
    wrong = [member for member in members if not _NAME.fullmatch(local_name(member))]
    if members:
        yield require(
            not wrong,
            members[next(iter(wrong or members))][0],
            "{axis:label} has {wrong:concept}, but a member's name must identify its dividend. "
            "Use a name like O2025Q3DividendsMember: O for ordinary or S for special, the year, "
            "the period (Q1 to Q4, H1, H2, M1 to M13, or A for annual), any further letters or "
            "digits, and DividendsMember. The label can stay.",
            axis=DIVIDENDS_AXIS,
            wrong=wrong,
        ).at(axis=DIVIDENDS_AXIS)
