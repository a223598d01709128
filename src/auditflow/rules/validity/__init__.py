"""Validity, by Arelle's validator and the official ones. We write no rule of our own here."""

import re
from collections.abc import Iterator
from functools import partial

from auditflow.environment import Environment
from auditflow.errors import UndecidedError
from auditflow.rules.kit import Family, Rule
from auditflow.rules.model import Assertion, Check
from auditflow.rules.validity.checks import check_of

VALIDITY = Family("validity", is_validator=True)
FROM_EDGAR = "the filing was fetched from EDGAR, which has validated and accepted it"

_INLINE = "VALID-INLINE"
# Each message goes to the first rule whose pattern its code starts with.
_RULES = {
    "VALID-DIMENSIONS": (
        r"xbrld[it]e:",
        "Dimensional validity",
        "Each fact's members must be allowed by a table that has its concept, and tables, axes "
        "and members must be linked as XBRL Dimensions 1.0 requires.",
    ),
    _INLINE: (
        r"ix|lxml\.|html:|arelle:xhtml",
        "Inline XBRL validity",
        "A page must be valid XHTML, and its tags and formats must follow Inline XBRL 1.1.",
    ),
    "VALID-SCHEMA": (
        r"xml",
        "Schema validity",
        "Each element, attribute and value must be one that its schema allows.",
    ),
    "VALID-UNITS": (
        r"utre:",
        "The units registry",
        "A number's unit must be one that XBRL's Unit Type Registry lists for its type.",
    ),
    "VALID-XBRL": (
        r"",
        "XBRL 2.1 validity",
        "Facts, contexts, units, concepts and links must follow XBRL 2.1 and Extensible "
        "Enumerations. Whether calculations add up is left to the tie-out.",
    ),
}


def rules() -> Iterator[Rule]:
    for number, (_, title, description) in _RULES.items():
        instance = ", or it is an XML instance" if number == _INLINE else ""
        yield Rule(
            number,
            title,
            f"{description} Arelle's validator checks this.",
            sweep=partial(_sweep, number),
            idle=f"the filing was fetched from EDGAR{instance}",
            family=VALIDITY,
            severity="error",
            exemption=partial(_exemption, number),
        )


def _exemption(number: str, env: Environment) -> str | None:
    if env.filing.from_edgar:
        return FROM_EDGAR
    return "the filing is an XML instance" if number == _INLINE and not env.is_inline else None


def _sweep(number: str, env: Environment) -> Iterator[Check]:
    validation = env.filing.validate()
    own = [each for each in validation.messages if _rule_of(env, each.code) == number]
    yield from (check_of(env, number, message, "Arelle") for message in own)
    if validation.failures:
        raise UndecidedError(validation.failures[0])
    if not own:
        yield Assertion(number, number).check("consistent", None)


def _rule_of(env: Environment, code: str) -> str:
    applying = (number for number in _RULES if not _exemption(number, env))
    return next(number for number in applying if re.match(_RULES[number][0], code))
