"""What is claimed of a group's repairs, in words: no more than the evidence and the proof give."""

from collections.abc import Sequence

from auditflow.causes.checks import CheckIndex
from auditflow.causes.proof import is_incomplete
from auditflow.causes.ranking import CaseGroup, ScoredRepair
from auditflow.causes.wording import describe
from auditflow.environment import Environment
from auditflow.rules.catalog import all_rules, is_tie, is_validator
from auditflow.rules.wording import name_fact
from auditflow.xbrl.values import Fact

_MAX_NAMED = 4


def repair_message(checks: CheckIndex, group: CaseGroup) -> str:
    first, count = group.causes[0], len(group.cases)
    findings = "the finding" if count == 1 else f"these {count} findings"
    effect = f"clears {findings}"
    if group.cases[0] in first.candidate.reduces:
        effect = f"leaves {findings}, for the sum has another fault too"
    if (tied := sum(cause.rank == 1 for cause in group.causes)) > 1:
        opening = (
            f"The evidence cannot tell {tied} causes apart, so check them against the books. Each"
        )
    elif first.singled_out:
        opening = "The evidence singles out this repair. It"
    else:
        opening = "The evidence does not single out this repair, so check it against the books. It"
    reveals = max(cause.candidate.reveals for cause in group.causes if cause.rank == 1)
    return f"{opening} {effect}, {_proof_scope(checks, reveals)}"


def withheld_message(env: Environment, likeliest: ScoredRepair) -> str:
    codes = dict.fromkeys(case.code for case in likeliest.brings)
    return (
        f"One explanation fits: {describe(env, likeliest.repair)} Its repair is not offered, since "
        f"it brings a finding under {', '.join(codes)}, which this fault may be hiding."
    )


def _proof_scope(checks: CheckIndex, reveals: int) -> str:
    """A proof says nothing of rules that were not run, or of what a rule left unchecked."""
    run = [swept.rule.number for swept in checks.sweeps]
    partly = [swept.rule.number for swept in checks.sweeps if is_incomplete(swept)]
    is_whole = set(run) >= {n for n in all_rules() if not (is_tie(n) or is_validator(n))}
    rules = f"the {len(run)} rules" if is_whole else _rules(run)
    text = f"and brings no new finding under {rules}." if run else "and breaks no tie."
    if run and checks.with_ties:
        text = f"breaks no tie, {text}"
    if reveals:
        text += " A tie that fails already may then become a finding."
    if not is_whole:
        text += " The other rules were not run."
    if not checks.with_ties:
        text += " The ties were not tested."
    if partly:
        text += f" It may break what {_rules(partly)} could not check."
    return f"{text} Validity is tested when `auditflow fix` writes it."


def _rules(numbers: Sequence[str]) -> str:
    return f"rule{'s' * (len(numbers) > 1)} {', '.join(numbers)}"


def no_repair_message(env: Environment, is_conflict: bool, suspects: Sequence[Fact]) -> str:
    if not is_conflict:
        return "No repair is offered: the rounding of the numbers can account for the difference."
    opening = "The evidence supports no repair."
    if not suspects:
        return (
            f"{opening} The checks that pass clear each of its numbers, so look at the choice of "
            "concepts and at the structure."
        )
    if len(suspects) > _MAX_NAMED:
        return f"{opening} The checks that pass leave {len(suspects)} of its numbers in doubt."
    names = " or ".join(name_fact(env, fact) for fact in suspects)
    return f"{opening} If one number or its tag is wrong, it is {names}."
