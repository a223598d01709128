"""What a filing was compared with."""

from datetime import date

from auditflow.environment import Environment
from auditflow.environment.history import History, Origin
from auditflow.results.base import Result
from auditflow.rules.tieout.ties.history import RULE

HISTORY_RULE = RULE.number


class EarlierSource(Result):
    """One earlier filing, read whole or from the SEC's company facts."""

    source: str  # a path, or `edgar`
    sha256: str  # of the filing, or of its rows in the company facts
    origin: Origin
    cik: str
    form: str
    period_end: date
    accession: str | None = None  # known only from company facts, like the next
    filed: date | None = None


def compared_with(env: Environment) -> list[EarlierSource]:
    return records_of(env.history)


def records_of(history: History) -> list[EarlierSource]:
    """The latest first."""
    return [
        EarlierSource(
            source=filing.source,
            sha256=filing.sha256,
            origin=filing.origin,
            cik=filing.cover.cik,
            form=filing.cover.form,
            period_end=filing.cover.period_end,
            accession=filing.accession,
            filed=filing.filed,
        )
        for filing in history.filings
    ]
