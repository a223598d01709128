from auditflow.environment import Environment
from auditflow.environment.cover import as_flag, report_period
from auditflow.rules.dqc import dqc_rule, form_group
from auditflow.rules.dqc.names import CLASS_OF_STOCK, EQUITY_COMPONENTS
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import Fact

RULE = dqc_rule(
    "0212",
    "Shares outstanding without those issued or authorized",
    kind="structure",
    idle="the filing gives no total of shares outstanding at the end of its period",
)

_COMMON, _ANY = "us-gaap:CommonStockShares", "us-gaap:Shares"  # how the concepts' names begin
_AUTHORIZED, _UNLIMITED = f"{_COMMON}Authorized", f"{_COMMON}AuthorizedUnlimited"
_COMMON_STOCK = ((EQUITY_COMPONENTS, "us-gaap:CommonStockMember"),)


@RULE.assertion()
def issued_are_given(env: Environment) -> Conditions:
    """A total of common shares outstanding (10736) or of shares outstanding (10737) at the end of
    the period needs the shares issued: in total, for common stock as a component of equity, or, as
    SharesIssued, by class. The extensions CommonStockSharesIssuedNotDisclosed and
    SharesIssuedNotDisclosed excuse them."""
    for number, stem in ((10736, _COMMON), (10737, _ANY)):
        flag = f"{stem.removeprefix('us-gaap:')}IssuedNotDisclosed"
        for fact in _outstanding(env, stem):
            issued = (f for s in (_COMMON, _ANY) for f in env.breakdown(fact, f"{s}Issued"))
            condition = require(
                any(
                    f.dimensions in ((), _COMMON_STOCK)
                    or (f.concept, f.axes) == (f"{_ANY}Issued", (CLASS_OF_STOCK,))
                    for f in issued
                ),
                fact,
                "{reported}, but no total of shares issued is tagged for {subject.period}. Tag "
                "{issued:concept} too, even if one printed number gives both. If the report does "
                "not give it, tag an extension flag named {flag} as true.",
                issued=f"{_COMMON}Issued",
                flag=flag,
            ).numbered(number)
            is_excused = condition.fails and env.has_flag(flag)
            yield condition.unless(is_excused, "the filing says that it does not disclose them")


@RULE.assertion()
def authorized_are_given(env: Environment) -> Conditions:
    """Where the company has a trading symbol, they also need the common shares authorized, in total
    or by class, or a fact that these are unlimited (10738, 10739). The extension
    NumberOfAuthorizedSharesNotDisclosed excuses them."""
    is_unlisted = any(map(as_flag, env.facts_of("dei:NoTradingSymbolFlag")))
    if is_unlisted or not env.facts_of("dei:TradingSymbol"):
        return
    flag = "NumberOfAuthorizedSharesNotDisclosed"
    for number, stem in ((10738, _COMMON), (10739, _ANY)):
        by_class = (_AUTHORIZED, _UNLIMITED) if stem == _COMMON else (_AUTHORIZED,)
        for fact in _outstanding(env, stem):
            condition = require(
                any(
                    not f.dimensions or (f.axes == (CLASS_OF_STOCK,) and name in by_class)
                    for name in (_AUTHORIZED, _UNLIMITED)
                    for f in env.facts_of(name)
                    if f.period.end == fact.period.end
                ),
                fact,
                "{reported}, but the shares authorized are not tagged for {subject.period}. Tag "
                "{authorized:concept}, or {unlimited} if there is no limit. If the report does not "
                "give them, tag an extension flag named {flag} as true.",
                authorized=_AUTHORIZED,
                unlimited=_UNLIMITED,
                flag=flag,
            ).numbered(number)
            is_excused = condition.fails and env.has_flag(flag)
            yield condition.unless(is_excused, "the filing says that it does not disclose them")


def _outstanding(env: Environment, stem: str) -> list[Fact]:
    # A registration statement has no period of its own.
    if form_group(env.form) == "offering" and not env.cover_fact("DocumentPeriodEndDate"):
        return []
    facts = env.facts_of(f"{stem}Outstanding", ())
    return [fact for fact in facts if fact.period.end == report_period(env).end]
