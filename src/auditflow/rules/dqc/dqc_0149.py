from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import PRESENTATION, concepts

RULE = dqc_rule(
    "0149",
    "Long-lived assets taken for noncurrent assets",
    kind="structure",
    idle="the filing does not use the concept for long-lived assets",
    relies_on=("roles",),
)

_LONG_LIVED, _NONCURRENT = concepts("NoncurrentAssets AssetsNoncurrent")
_TABLE = "us-gaap:ScheduleOfRevenuesFromExternalCustomersAndLongLivedAssetsTable"


@RULE.assertion(9943)
def not_on_the_face(env: Environment) -> Conditions:
    """us-gaap:NoncurrentAssets means long-lived assets by geographic area, and must not be on a
    face statement."""
    for statement in env.statements_showing(_LONG_LIVED):
        if _LONG_LIVED in env.shown(statement.role):
            yield require(
                statement not in env.face_statements,
                _LONG_LIVED,
                '"{title}" shows {subject:line} as {subject}, which means long-lived assets by '
                "geographic area. For total noncurrent assets, use {right:concept}.",
                title=statement.title,
                right=_NONCURRENT,
            ).at(statement.role)


@RULE.assertion(10075)
def in_the_geographic_table(env: Environment) -> Conditions:
    """It must be presented under the table of revenues and long-lived assets."""
    if not (facts := env.facts_of(_LONG_LIVED)):
        return
    above = env.graph.ancestors(PRESENTATION, _LONG_LIVED)
    tables = [name for name in above if env.filing.dts.concepts[name].kind == "table"]
    place = "is presented under {tables:concept}" if tables else "is presented in no table"
    for fact in facts:
        yield require(
            _TABLE in above,
            fact,
            "{reported} with {concept}, which means long-lived assets by geographic area, but it "
            + place
            + ". Present it under {table:concept}; or, if it is total noncurrent assets, tag it as "
            "{right:concept}.",
            concept=_LONG_LIVED,
            tables=tables,
            table=_TABLE,
            right=_NONCURRENT,
        )
