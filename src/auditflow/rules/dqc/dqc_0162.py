from auditflow.environment import Environment
from auditflow.environment.cover import cover_text
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.names import CLASS_OF_STOCK
from auditflow.rules.kit import Condition, Conditions, fail, require
from auditflow.xbrl.values import Fact, local_name

RULE = dqc_rule(
    "0162",
    "Trading symbols",
    kind="structure",
    idle="the cover gives no trading symbol",
)

_NO_SYMBOL = ("", "N/A", "n/a", "-", "NONE", "NOT APPLICABLE")
_CHARACTERS = '"@*&!$%#^'
_LISTED_AS_NA = "0001872302"  # the one company whose symbol is NA


@RULE.assertion(10084)
def symbol_is_valid(env: Environment) -> Conditions:
    """A trading symbol must not be empty, a word for "none", or have any of "@*&!$%#^. That of a
    class of stock must be in capitals, unless the class is preferred stock or notes."""
    for fact in env.facts_of("dei:TradingSymbol"):
        symbol = fact.text or ""
        if symbol in _NO_SYMBOL or (
            symbol == "NA" and cover_text(env, "EntityCentralIndexKey") != _LISTED_AS_NA
        ):
            yield fail(
                fact,
                "The trading symbol is {subject}, which is not a symbol. If the security has none, "
                "remove the fact and tag dei:NoTradingSymbolFlag as true.",
            )
        elif found := [character for character in _CHARACTERS if character in symbol]:
            yield fail(
                fact,
                "The trading symbol is {subject}, but a symbol cannot contain {found}. Tag only "
                "the symbol itself, as the exchange lists it.",
                found=" or ".join(found),
            )
        else:
            yield _in_capitals(env, fact, symbol)


def _in_capitals(env: Environment, fact: Fact, symbol: str) -> Condition:
    member = fact.member(CLASS_OF_STOCK)
    titles = (title.text or "" for title in env.aligned_facts(fact, "dei:Security12bTitle"))
    security = " ".join((local_name(member or ""), *titles)).lower()
    return require(
        symbol == symbol.upper() or "pref" in security or "notes" in security,
        fact,
        "The trading symbol is {subject}, but a symbol is written in capitals. Correct it, or if "
        "the security has none, tag dei:NoTradingSymbolFlag instead. For preferred stock or notes, "
        "say so in dei:Security12bTitle.",
    ).excused_if(not member, "the rule tests capitals only for a class of stock")
