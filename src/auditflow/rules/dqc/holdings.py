"""A fund's schedule of investments: each holding's facts, and the keys in its identifier."""

import re

from auditflow.environment import Environment
from auditflow.environment.enumerations import enumerated
from auditflow.xbrl.values import Fact

IDENTIFIER = "us-gaap:InvestmentIdentifierAxis"
TYPE = "us-gaap:InvestmentTypeExtensibleEnumeration"


def of_holdings(env: Environment, concept: str) -> list[Fact]:
    """A concept's facts that have the identifier axis and no other."""
    return [fact for fact in env.facts_of(concept) if fact.axes == (IDENTIFIER,)]


def identifier(fact: Fact) -> str:
    return fact.member(IDENTIFIER) or ""


def has_text(env: Environment, fact: Fact, concept: str) -> bool:
    """Whether a concept that is not a number is tagged, even as nil, in a number's context."""
    return bool(env.aligned_facts(fact._replace(unit=None), concept))


def types_of(env: Environment, fact: Fact) -> list[str]:
    types = env.aligned_facts(fact._replace(unit=None), TYPE)
    return [member for each in types for member in enumerated(env, each)]


def keys_in(name: str) -> list[tuple[str, str]]:
    """`Acme loan|GEO=US TYP=LoansMember` has two keys. An identifier need not have any."""
    if "=" not in name.partition("|")[2]:
        return []
    words = re.sub(r" *= *", "=", name.split("|")[1]).split()
    return [(key, rest.partition("=")[0]) for key, _, rest in (w.partition("=") for w in words)]


def key_of(fact: Fact, key: str) -> str | None:
    return next((value for name, value in keys_in(identifier(fact)) if name == key), None)
