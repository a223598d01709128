from collections.abc import Iterable
from datetime import date

from auditflow.environment import Environment
from auditflow.environment.cover import as_flag, stated_end
from auditflow.environment.facts import grouped_by
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, fail, only, require
from auditflow.xbrl.values import Fact

RULE = dqc_rule(
    "0170",
    "Insiders' trading arrangements",
    kind="structure",
    idle="the report is neither a 10-K for a year that ends on or after 2023-12-31, nor a 10-Q "
    "since then that tags an adoption or a termination",
)

_FIRST_DAY = date(2023, 12, 31)
_ADOPTED = ("ecd:Rule10b51ArrAdoptedFlag", "ecd:NonRule10b51ArrAdoptedFlag")
_TERMINATED = ("ecd:Rule10b51ArrTrmntdFlag", "ecd:NonRule10b51ArrTrmntdFlag")
_FLAGS = (*_ADOPTED, *_TERMINATED)
_ADOPTION, _TERMINATION = "ecd:TrdArrAdoptionDate", "ecd:TrdArrTerminationDate"


@RULE.assertion(10103, forms=only("10-K|10-KT"))
def flags_are_given(env: Environment) -> Conditions:
    """A 10-K for a year that ends on or after 2023-12-31 must say whether directors or officers
    adopted or terminated trading arrangements: one of the four flags is true, or all four are false
    in each context that has any. The extension NoInsiderTradingFlag, if true, excuses it."""
    if stated_end(env) < _FIRST_DAY:
        return
    flags = [fact for name in _FLAGS for fact in env.facts_of(name) if as_flag(fact) is not None]
    if any(map(as_flag, flags)) or _has_no_disclosure(env):
        yield require(True, None)
    elif not flags:
        yield fail(
            env.cover_fact("DocumentType"),
            "The {form} does not say whether a director or officer adopted or terminated a trading "
            "arrangement. Tag each of these as true or false: {flags}. If the report has no such "
            "disclosure, tag an extension flag named NoInsiderTradingFlag as true.",
            form=env.form,
            flags=", ".join(_FLAGS),
        )
    else:
        for given in grouped_by(flags, _context).values():
            missing = [name for name in _FLAGS if all(fact.concept != name for fact in given)]
            yield require(
                not missing,
                given[0],
                "{subject:label} is false, and no flag for a trading arrangement is true, so all "
                "four must be given. Tag {missing} too, for the same period and members.",
                missing=", ".join(missing),
            )


@RULE.assertion(10129, forms=only("10-K|10-KT|10-Q"))
def termination_has_a_date(env: Environment) -> Conditions:
    """From then on, in a 10-Q too, a termination's date and its true flag must come together, in
    one context."""
    return _together(env, _TERMINATION, _TERMINATED, "terminated")


@RULE.assertion(10131, forms=only("10-K|10-KT|10-Q"))
def adoption_has_a_date(env: Environment) -> Conditions:
    """So must an adoption's, except that a terminated arrangement may give the date on which it was
    adopted."""
    return _together(env, _ADOPTION, _ADOPTED, "adopted", env.facts_of(_TERMINATION))


def _together(
    env: Environment, day: str, names: tuple[str, str], verb: str, excuses: Iterable[Fact] = ()
) -> Conditions:
    dates, flags = env.facts_of(day), [f for n in names for f in env.facts_of(n) if as_flag(f)]
    if not (dates or flags) or stated_end(env) < _FIRST_DAY:
        return
    dated, flagged, excused = (set(map(_context, facts)) for facts in (dates, flags, excuses))
    for fact in dates:
        yield require(
            _context(fact) in flagged,
            fact,
            "{subject:label} is {subject}, but no flag says that the arrangement was {verb}. Tag "
            "{flags} as true for the same period, person and arrangement, or remove the date.",
            verb=verb,
            flags=" or ".join(names),
        ).excused_if(_context(fact) in excused, "it dates an arrangement that was terminated")
    for fact in flags:
        yield require(
            _context(fact) in dated,
            fact,
            "{subject:label} is true, but no date says when the arrangement was {verb}. Tag {day} "
            "for the same period, person and arrangement.",
            verb=verb,
            day=day,
        )


def _has_no_disclosure(env: Environment) -> bool:
    names = (name for name in env.filing.dts.concepts if name.endswith(":NoInsiderTradingFlag"))
    return any(as_flag(fact) for name in names for fact in env.facts_of(name, ()))


def _context(fact: Fact) -> tuple[object, ...]:
    return fact.period, fact.dimensions, fact.entity
