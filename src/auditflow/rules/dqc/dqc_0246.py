from collections import Counter
from collections.abc import Set
from difflib import get_close_matches
from functools import partial
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.paths import below
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.holdings import TYPE, has_text, identifier, key_of, keys_in, of_holdings
from auditflow.rules.kit import Condition, Conditions, fail, require
from auditflow.xbrl.filing import Dts
from auditflow.xbrl.values import DOMAIN_MEMBER, Fact, gaap, local_name

RULE = dqc_rule(
    "0246",
    "The attributes of each holding",
    kind="structure",
    idle="no holding in a schedule of investments has a cost, or the taxonomy is older than 2024",
)

_COST = "us-gaap:InvestmentOwnedAtCost"
_KEYS = ("AFF", "GEB", "GEO", "IND", "ISS", "TYP", "VRB")
_REQUIRED = (("AFF",), ("ISS",), ("TYP",), ("GEO", "IND"))  # one of each
_DOMAINS = {
    "AFF": "us-gaap:InvestmentIssuerAffiliationDomain",
    "GEB": "us-gaap:GeographicBasisAbstract",
    "GEO": "srt:SegmentGeographicalDomain",
    "TYP": "us-gaap:InvestmentTypeCategorizationMember",
}


def _keyed(env: Environment) -> list[Fact]:
    """One cost for each identifier that has keys."""
    costs = {identifier(fact): fact for fact in reversed(of_holdings(env, _COST))}
    return [fact for name, fact in reversed(costs.items()) if keys_in(name)]


def _identifier_is(holds: object, fact: Fact, problem: str, **values: object) -> Condition:
    text = 'The identifier "{holding}" ' + problem
    return require(holds, fact, text, holding=identifier(fact), **values)


@RULE.assertion(10948, since=2024)
def names_are_unique(env: Environment) -> Conditions:
    """An investment's identifier may give its attributes as `KEY=value`, after its name and a
    vertical bar. No two such identifiers may have the same name."""
    by_name: dict[str, list[Fact]] = {}
    for fact in _keyed(env):
        by_name.setdefault(identifier(fact).partition("|")[0], []).append(fact)
    for first, *rest in by_name.values():
        yield _identifier_is(
            not rest,
            first,
            'has the same name, before the bar, as "{rival}". If they are one holding, give them '
            "the same keys; otherwise give each a name of its own.",
            rival=rest and identifier(rest[0]),
        ).citing(related=rest)


@RULE.assertion(10949, each=_keyed, since=2024)
def keys_are_known(env: Environment, fact: Fact) -> Conditions:
    """The keys must be among AFF, GEB, GEO, IND, ISS, TYP and VRB."""
    unknown = dict.fromkeys(key for key, _ in keys_in(identifier(fact)) if key not in _KEYS)
    yield _identifier_is(
        not unknown,
        fact,
        "has {unknown} where a key belongs. Use only AFF (affiliation), GEB (geographic basis), "
        "GEO (location), IND (industry), ISS (issuer), TYP (type) and VRB (variable rate), with no "
        "space inside a value.",
        unknown=", ".join(f'"{key}"' for key in unknown),
    )


@RULE.assertion(10950, each=_keyed, since=2024)
def keys_are_given_once(env: Environment, fact: Fact) -> Conditions:
    """None may be repeated."""
    counts = Counter(key for key, _ in keys_in(identifier(fact)))
    repeated = ", ".join(key for key, count in counts.items() if count > 1)
    yield _identifier_is(not repeated, fact, "repeats {keys}. Give each key once.", keys=repeated)


@RULE.assertion(10951, each=_keyed, since=2024)
def values_are_standard(env: Environment, fact: Fact) -> Conditions:
    """AFF, GEB, GEO and TYP must have the name or the alias of one of the taxonomy's members."""
    for key, value in keys_in(identifier(fact)):
        if key in _DOMAINS and (allowed := _allowed(env, key)):
            yield _identifier_is(
                value in allowed,
                fact,
                'gives {key} as "{value}", which is not a standard value. Use {codes}the name of a '
                "member under {domain}, such as {like}.",
                key=key,
                value=value,
                codes="the code of a country or a state, or " * (key == "GEO"),
                domain=_DOMAINS[key],
                like=partial(_nearest, value, allowed),
            ).at(detail=f"{key}={value}")


@RULE.assertion(10952, each=_keyed, since=2024)
def keys_are_complete(env: Environment, fact: Fact) -> Conditions:
    """AFF, ISS and TYP must be there, and GEO or IND."""
    given = dict(keys_in(identifier(fact))).keys()
    missing = ", ".join(" or ".join(keys) for keys in _REQUIRED if given.isdisjoint(keys))
    yield _identifier_is(not missing, fact, "lacks required keys. Add {keys}.", keys=missing)


class _Attribute(NamedTuple):
    number: int
    name: str
    key: str
    concept: str
    at_any_start: bool = False  # a fact for any period that ends on the day will do

    def subjects(self, env: Environment) -> list[list[Fact]]:
        return [costs] if (costs := of_holdings(env, _COST)) else []

    def test(self, env: Environment, costs: list[Fact]) -> Conditions:
        concept = gaap(self.concept)
        yield require(True, concept)  # once, however many holdings there are
        tagged = env.facts_of(concept) if self.at_any_start else ()
        days = {(fact.dimensions, fact.period.end) for fact in tagged}
        for cost in costs:
            is_tagged = has_text(env, cost, concept) or (cost.dimensions, cost.period.end) in days
            if not is_tagged and key_of(cost, self.key) is None:
                yield fail(
                    cost,
                    '{reported} for "{holding}", but nothing gives its {name}. Tag {concept} in '
                    "the same context, or give the key {key} in its identifier.",
                    holding=identifier(cost),
                    name=self.name,
                    concept=concept,
                    key=self.key,
                )


RULE.table(
    """Each holding that has a cost must have an industry, an issuer, a type, a region and an
    affiliation, each by its enumeration or by its key. Applies from the 2024 taxonomy.""",
    _Attribute(10730, "industry", "IND", "InvestmentIndustrySectorExtensibleEnumeration"),
    _Attribute(10731, "issuer", "ISS", "InvestmentIssuerNameExtensibleEnumeration", True),
    _Attribute(10732, "type", "TYP", TYPE),
    _Attribute(10733, "region", "GEO", "InvestmentIssuerGeographicRegionExtensibleEnumeration"),
    _Attribute(10746, "affiliation", "AFF", "InvestmentIssuerAffiliationExtensibleEnumeration"),
    since=2024,
)


def _allowed(env: Environment, key: str) -> Set[str]:
    def collect() -> Set[str]:
        values = env.taxonomy.derived(_members, arguments=(_DOMAINS[key],))
        for schema in (_countries, _states) if key == "GEO" else ():
            values |= env.taxonomy.derived(_codes, schema)
        return values

    return env.remember_structure(("values of key", key), collect)


def _nearest(value: str, allowed: Set[str]) -> str:
    return get_close_matches(value, sorted(allowed), n=1, cutoff=0)[0]


def _countries(year: int) -> str:
    return f"https://xbrl.sec.gov/country/{year}/country-{year}.xsd"


def _states(year: int) -> str:
    return f"https://xbrl.sec.gov/stpr/{year}/stpr-{year}.xsd"


def _members(standard: Dts, domain: str) -> frozenset[str]:
    members = below(standard.graph, DOMAIN_MEMBER, [domain])
    aliases = (standard.labels.get(name, {}).get("aliasName") for name in members)
    return frozenset((*map(local_name, members), *filter(None, aliases)))


def _codes(schema: Dts) -> frozenset[str]:
    return frozenset(name for name in map(local_name, schema.concepts) if name.isupper())
