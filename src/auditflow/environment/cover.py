"""What the cover says of the report: its dates, its fiscal period and its flags."""

from datetime import date

from auditflow.environment.environment import Environment
from auditflow.errors import UndecidedError
from auditflow.xbrl.values import Fact, Period


def cover_text(env: Environment, name: str) -> str:
    """The value of a dei fact, such as `DocumentFiscalPeriodFocus`. Empty if there is none."""
    fact = env.cover_fact(name)
    return (fact.text or "").strip() if fact else ""


def as_date(fact: Fact) -> date | None:
    """None if the fact is nil, or is not a date."""
    try:
        return date.fromisoformat((fact.text or "").strip()[:10])
    except ValueError:
        return None


def as_flag(fact: Fact) -> bool | None:
    """None if the fact is nil, or is neither true nor false."""
    return {"true": True, "1": True, "false": False, "0": False}.get((fact.text or "").strip())


def period_end_fact(env: Environment) -> Fact:
    if (fact := env.cover_fact("DocumentPeriodEndDate")) is None:
        raise UndecidedError("the filing has no dei:DocumentPeriodEndDate to give its period")
    return fact


def report_period(env: Environment) -> Period:
    """That of the context of `dei:DocumentPeriodEndDate`: EDGAR's required context."""
    return period_end_fact(env).period


def stated_end(env: Environment) -> date:
    """The date that the cover prints, which need not be the end of its context."""
    if (day := as_date(period_end_fact(env))) is None:
        raise UndecidedError("dei:DocumentPeriodEndDate has no date to give the report's period")
    return day


def stated_ends(env: Environment) -> set[date]:
    """Co-filers may each give a date of their own."""
    return set(filter(None, map(as_date, env.facts_of("dei:DocumentPeriodEndDate"))))


def is_transition_report(env: Environment) -> bool:
    return any(map(as_flag, env.facts_of("dei:DocumentTransitionReport")))


def imported_version(env: Environment, prefix: str) -> str | None:
    """`2024`, for `ecd`, if the filing imports ecd-2024. None if it imports no such taxonomy."""
    namespaces = (ns for ns, used in env.filing.dts.prefixes.items() if used == prefix)
    standard = (ns for ns in namespaces if ns.startswith(("http://xbrl.sec.", "http://fasb.org/")))
    return max((ns.rpartition("/")[2] for ns in standard), default=None)
