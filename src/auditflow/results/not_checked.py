"""Saying plainly what an audit did not look at."""

from collections.abc import Iterator, Sequence

from auditflow.environment import Environment
from auditflow.results.history import EarlierSource
from auditflow.rules import catalog
from auditflow.rules.kit import DQC
from auditflow.rules.sweep import Sweep
from auditflow.rules.validity import FROM_EDGAR, VALIDITY

_MAX_NAMED = 8


def not_checked(
    env: Environment, sweeps: Sequence[Sweep], previous: Sequence[EarlierSource]
) -> Iterator[str]:
    chosen = {swept.rule.number for swept in sweeps}
    left_out = [rule for number, rule in catalog.all_rules().items() if number not in chosen]
    if not any(map(catalog.is_tie, chosen)):
        yield "The tie-out was not chosen, so no number was tied to another (--rules tieout)."
    elif ties := [rule.number for rule in left_out if rule.family.is_evidence]:
        yield f"These kinds of tie were not chosen: {', '.join(ties)}."
    if not previous:
        yield "Comparatives were not compared with earlier filings (--previous)."
    elif all(source.origin == "company facts" for source in previous):
        yield (
            "Comparatives by member, or on the company's own concepts, were not compared with "
            "earlier filings: the SEC's company facts lack them."
        )
    if not env.is_inline:
        yield (
            "The printed page was not checked, since the filing is an XML instance: a number "
            "that is printed and not tagged goes unseen."
        )
    yield "Text was not checked: neither what it says, nor the untagged numbers in the notes."
    yield "Nothing was compared with the company's books: numbers that agree can all be wrong."
    if numbers := [rule.number for rule in left_out if rule.family == DQC]:
        named = f": {', '.join(numbers)}" if len(numbers) <= _MAX_NAMED else ""
        yield f"The choice of rules left out {len(numbers)} of the DQC's{named}."
    if numbers := [rule.number for rule in left_out if rule.package]:
        yield f"These rules of plug-ins were not chosen: {', '.join(numbers)}."
    if env.filing.from_edgar:
        yield f"Validity was not checked: {FROM_EDGAR}."
        return
    if numbers := [rule.number for rule in left_out if rule.family == VALIDITY]:
        yield f"Validity was not checked under {', '.join(numbers)} (--rules validity)."
    if "edgar" not in env.filing.validator_runs:
        yield "The EDGAR Filer Manual was not checked (--validator edgar)."
