from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require

RULE = dqc_rule(
    "0245",
    "The consolidated entities axis on a statement",
    kind="structure",
    idle="the filing presents no face statement",
    relies_on=("statements",),
)

_ENTITIES = "srt:ConsolidatedEntitiesAxis"


@RULE.assertion(10947, since=2024)
def statements_go_by_legal_entity(env: Environment) -> Conditions:
    """A face statement must not present the consolidated entities axis, which is for consolidating
    schedules."""
    for statement in env.face_statements:
        arc = env.shown(statement.role).get(_ENTITIES)
        condition = require(
            arc is None,
            _ENTITIES if arc else None,
            '"{title}" has {subject:concept}, which is for consolidating schedules. Use '
            "dei:LegalEntityAxis for an entity's own statements, and {parties} for balances with "
            "affiliates; present a breakdown of the group in a note.",
            title=statement.title,
            parties=_related_parties(env),
        )
        yield condition.at(statement.role).citing([arc] if arc else [])


def _related_parties(env: Environment) -> str:
    newer = "us-gaap:RelatedAndNonrelatedPartiesAxis"
    return newer if env.concept(newer) else "us-gaap:RelatedPartyTransactionsByRelatedPartyAxis"
