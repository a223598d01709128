"""Whether something is right: the rules' checks on it, and the ties that support its figures."""

from collections.abc import Sequence

from auditflow.agents.questions.evidence import evidence_on, facts_in, keys_of, touches
from auditflow.agents.questions.periods import When, one_year
from auditflow.agents.questions.plan import Plan
from auditflow.agents.questions.reading import Reading, ratios
from auditflow.agents.questions.rule_checks import rule_checks
from auditflow.agents.questions.scope import Scope
from auditflow.agents.questions.subject import Subject, figures_meant, in_time, printed_in
from auditflow.agents.questions.topics import add_topic
from auditflow.agents.questions.unchecked import CALCULATIONS, listed
from auditflow.environment import Environment
from auditflow.environment.duplicates import aspects
from auditflow.rules.model import Check
from auditflow.rules.wording import name_fact
from auditflow.xbrl.values import Fact

_ONLY_AGREE = "A tie shows that figures agree with each other, not with the books."


def plan_check(env: Environment, reading: Reading, subject: Subject) -> Plan:
    plan, figures = Plan(gaps=list(subject.gaps)), figures_meant(env, reading, subject)
    is_open = not (reading.rules or reading.topics)
    needs_ties = is_open and (reading.is_named or reading.asks_if_right)
    if reading.rules or (is_open and not _is_of_ratios(env, subject)):
        _add_rules(env, reading, subject, plan, with_gaps=not (needs_ties and reading.lines))
    for topic in reading.topics:
        add_topic(env, reading, subject, topic, plan)
    if needs_ties:
        _add_support(env, figures, plan)
        plan.asked = figures if reading.is_named else []
    elif is_open or CALCULATIONS in reading.rules:
        _add_observations(env, reading, figures, plan, sums_only=not is_open)
        plan.said += [_share_tied(env, figures)] if is_open and figures else []
    if not (figures or plan.gaps) and (needs_ties or reading.when != When()):
        plan.gaps.append(_no_figures(subject))
    return plan


def plan_unsupported(env: Environment, reading: Reading, subject: Subject) -> Plan:
    evidence, figures = evidence_on(env), figures_meant(env, reading, subject)
    untied = [fact for fact in figures if fact.id not in evidence.ties]
    printed = set(printed_in(env, (statement.role for statement in env.main_statements)))
    untied.sort(key=lambda f: (f not in printed, not env.is_monetary(f.concept), -abs(f.amount)))
    plan, keys = Plan(asked=untied, gaps=list(subject.gaps)), keys_of(figures)
    plan.add([each for each in evidence.failures if each.blamed & keys])
    if untied:
        on_face = sum(fact in printed for fact in untied)
        plan.said.append(
            f"No tie supports {len(untied):,} of the {len(figures):,} figures, {on_face:,} of them "
            "on the statements. They are not wrong for that, but a mistake in one could go unseen."
        )
    elif figures:
        plan.checks += [check for fact in figures for check in evidence.ties[fact.id]]
        plan.said += [_share_tied(env, figures), _ONLY_AGREE]
    else:
        plan.gaps.append(_no_figures(subject))
    return plan


def _is_of_ratios(env: Environment, subject: Subject) -> bool:
    """A ratio is right if it recomputes. Of the other rules, only their findings on it count."""
    known = {concept for name in ratios(env) for concept in name.candidates}
    return bool(subject.concepts) and known.issuperset(subject.concepts)


def _add_rules(
    env: Environment, reading: Reading, subject: Subject, plan: Plan, with_gaps: bool
) -> None:
    scope = Scope(reading.rules, reading.statements, subject.concepts, one_year(reading.when))
    found = rule_checks(env, scope)
    members = keys_of(subject.facts) if reading.members or reading.axes else None

    def is_meant(check: Check) -> bool:
        if members is not None and not touches(check, members):
            return False
        return not (facts := facts_in(check)) or bool(in_time(env, reading, facts))

    plan.rules += found.rules
    plan.checks += filter(is_meant, found.checks)
    plan.gaps += found.gaps if (with_gaps and members is None) or not found.rules else []
    plan.warnings += found.notes


def _add_support(env: Environment, figures: Sequence[Fact], plan: Plan) -> None:
    evidence, keys = evidence_on(env), keys_of(figures)
    failures = [each for each in evidence.failures if each.figures & keys]
    plan.add(failures)
    holding = [check for check in evidence.holding if check.relation and touches(check, keys)]
    plan.checks += holding
    clear = [fact for fact in figures if evidence.standing(fact) != "finding"]
    untied = [fact for fact in clear if fact.id not in evidence.ties]
    equations = (c.relation for c in holding if c.relation and c.relation.comparison == "=")
    agreeing = keys_of(fact for relation in equations for fact in relation.facts)
    if bare := [fact for fact in untied if aspects(fact) not in agreeing]:
        plan.gaps.append(f"Nothing ties {_names(env, bare)}.")
    if weak := [fact for fact in untied if aspects(fact) in agreeing]:
        plan.gaps.append(
            f"The arithmetic holds, but might not show a mistake, for {_names(env, weak)}."
        )
    if doubtful := [fact for fact in clear if evidence.is_in_doubt(fact)]:
        plan.gaps.append(f"Tied only to a figure that has a finding: {_names(env, doubtful)}.")
    if figures and not doubtful:
        plan.said += [_share_tied(env, figures), *([] if untied else [_ONLY_AGREE])]


def _add_observations(
    env: Environment, reading: Reading, figures: Sequence[Fact], plan: Plan, sums_only: bool
) -> None:
    keys, is_all = keys_of(figures), not reading.is_named and reading.when == When()
    observed = (each for each in evidence_on(env).failures if not each.is_finding)
    meant = [each for each in observed if is_all or each.figures & keys]

    def is_own_sum(check: Check) -> bool:
        is_here = not reading.statements or check.case.statement in reading.statements
        return is_here and bool(check.relation and check.relation.terms)

    plan.add([each for each in meant if not sums_only or any(map(is_own_sum, each.checks))])


def _share_tied(env: Environment, figures: Sequence[Fact]) -> str:
    tied = sum(fact.id in evidence_on(env).ties for fact in figures)
    if not figures[1:]:
        return f"The figure is {'' if tied else 'not '}tied."
    if tied == len(figures):
        return f"Each of the {tied:,} figures is tied."
    return f"Ties support {tied:,} of the {len(figures):,} figures."


def _names(env: Environment, facts: Sequence[Fact]) -> str:
    return listed([name_fact(env, fact) for fact in facts])


def _no_figures(subject: Subject) -> str:
    ends = sorted({str(fact.period.end) for fact in subject.facts}, reverse=True)
    others = f", only for periods that end on {listed(ends)}" if ends else ""
    return f"What you name has no figures{' for that period' * bool(ends)}{others}."
