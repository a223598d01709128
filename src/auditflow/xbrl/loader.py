"""From documents to frozen values. No Arelle object outlives a call."""

from collections.abc import Mapping, Sequence
from typing import Any

from auditflow.errors import FilingError
from auditflow.xbrl.dts_reader import DtsReader
from auditflow.xbrl.fact_reader import FactReader
from auditflow.xbrl.sandbox import document_name, with_model
from auditflow.xbrl.submission import Submission
from auditflow.xbrl.values import PRESENTATION, Dts, Filing


def load_dts(documents: Mapping[str, bytes], entries: Sequence[str]) -> Dts:
    return with_model(documents, entries, lambda model: DtsReader(model).read())


def load_filing(submission: Submission, standard: Mapping[str, bytes]) -> Filing:
    def copy(model: Any) -> Filing:
        loaded = {document_name(document.uri): document for document in model.urlDocs.values()}
        if lost := sorted(submission.documents.keys() - loaded.keys()):
            raise FilingError(f"{lost[0]} could not be loaded as XBRL; get a fresh copy from EDGAR")
        schemas = DtsReader(model)
        dts = schemas.read()
        reader = FactReader(model, schemas.names, dts.concepts)
        facts = reader.read([loaded[name] for name in submission.entries])
        # A line missing from the presentation changes no sum.
        unread = reader.unread + [why for kind, why in schemas.broken if kind != PRESENTATION]
        cosmetic = [f"{why}." for kind, why in schemas.broken if kind == PRESENTATION]
        warnings = (*submission.warnings, *reader.warnings, *cosmetic)
        return Filing(submission.source, submission.sha256, facts, dts, tuple(unread), warnings)

    try:
        filing = with_model({**standard, **submission.documents}, submission.entries, copy)
    except (
        ArithmeticError,
        AttributeError,
        LookupError,
        RecursionError,
        TypeError,
        ValueError,
    ) as error:
        raise FilingError(
            f"{submission.entries[0]} is not valid XBRL that Arelle can load ({error!r:.200}); "
            "validate it with the tool that made it"
        ) from error
    if not filing.facts:
        why = f" that can be read ({filing.unread[0]})" if filing.unread else ""
        raise FilingError(
            f"{submission.entries[0]} has no facts{why}; use the filing's -xbrl.zip from EDGAR"
        )
    return filing
