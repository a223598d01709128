"""DQC 0182: a concept agrees with the line and member that FASB says mean the same."""

from collections.abc import Iterator

from auditflow.environment import Environment
from auditflow.rules.arithmetic.equivalents import Equivalent
from auditflow.rules.model import Check, Rule, dqc
from auditflow.taxonomy.addresses import FIRST_META_MODEL_YEAR
from auditflow.taxonomy.taxonomy import meta_model
from auditflow.xbrl.filing import Dts

_EQUAL = dqc("0182", 10160)
_EQUIVALENT = "concept-dimensional-equivalent"


def sweep(env: Environment) -> Iterator[Check]:
    if env.taxonomy.year and env.taxonomy.year < FIRST_META_MODEL_YEAR:
        return  # the DQC's rule sets for those years lack this rule
    members = {member for fact in env.facts if fact.unit for _, member in fact.dimensions}
    concepts = env.filing.dts.concepts
    if not any(member in concepts and concepts[member].standard for member in members):
        return
    for row in env.taxonomy.derived(_equivalents, meta_model):
        equivalent = Equivalent(*row)
        for fact, twin in equivalent.pairs(env) if equivalent.member in members else ():
            if fact.unit and not (fact.is_nil and twin.is_nil):
                yield equivalent.check(env, _EQUAL, fact, twin)


def _equivalents(meta: Dts) -> list[tuple[str, str, str, str, int]]:
    """FASB points from the concept to a line, an axis and a member."""
    concepts, rows = meta.concepts, []
    for name in meta.graph.sources(_EQUIVALENT):
        targets = [concepts[arc.target] for arc in meta.graph.children(_EQUIVALENT, name)]
        axes = [target for target in targets if target.kind == "axis"]
        members = [target for target in targets if "domainItemType" in target.types]
        lines = [target for target in targets if target not in axes + members]
        if axes and members and lines:
            weight = 1 if lines[0].balance == concepts[name].balance else -1
            rows.append((name, lines[0].name, axes[0].name, members[0].name, weight))
    return rows


RULE = Rule(
    number="0182",
    title="Dimensional equivalents",
    description=(
        "Where FASB's meta model says that a concept means the same as another line on one "
        "member, as land does gross property on the land member, the two must agree to within two "
        "units of precision. The sign is reversed where their balances differ. A nil counts as "
        "zero. Applies from the 2023 taxonomy."
    ),
    sweep=sweep,
    idle="no concept is beside its dimensional equivalent, or the taxonomy is older than 2023",
)
