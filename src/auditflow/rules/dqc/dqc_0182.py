from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions
from auditflow.rules.kit.shapes import Equivalent
from auditflow.taxonomy.addresses import FIRST_META_MODEL_YEAR
from auditflow.taxonomy.taxonomy import meta_model
from auditflow.xbrl.filing import Dts

RULE = dqc_rule(
    "0182",
    "Dimensional equivalents",
    kind="sum",
    idle="no concept is beside its dimensional equivalent, or the taxonomy is older than 2023",
)

_ARCROLE = "concept-dimensional-equivalent"


@RULE.assertion(10160, since=FIRST_META_MODEL_YEAR)
def equivalents_agree(env: Environment) -> Conditions:
    """Where FASB's meta model says that a concept means the same as another line on one member, as
    land does gross property on the land member, the two must agree to within two units of
    precision. The sign is reversed where their balances differ. A nil counts as zero. Applies from
    the 2023 taxonomy."""
    members = {member for fact in env.facts if fact.unit for _, member in fact.dimensions}
    if not any(map(env.is_standard, members)):
        return
    for row in env.taxonomy.derived(_equivalents, meta_model):
        pair = Equivalent(*row)
        for fact in env.facts_of(pair.concept) if pair.member in members else ():
            for twin in pair.twins(env, fact):
                if fact.unit and not (fact.is_nil and twin.is_nil):
                    yield pair.compare(fact, twin)


def _equivalents(meta: Dts) -> list[tuple[str, str, str, str, int]]:
    """FASB points from the concept to a line, an axis and a member."""
    rows = []
    for name in meta.graph.sources(_ARCROLE):
        targets = [meta.concepts[arc.target] for arc in meta.graph.children(_ARCROLE, name)]
        axes = [target for target in targets if target.kind == "axis"]
        members = [target for target in targets if "domainItemType" in target.types]
        lines = [target for target in targets if target not in axes + members]
        if axes and members and lines:
            weight = 1 if lines[0].balance == meta.concepts[name].balance else -1
            rows.append((name, lines[0].name, axes[0].name, members[0].name, weight))
    return rows
