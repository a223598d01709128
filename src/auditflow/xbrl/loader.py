"""From documents to frozen values. No Arelle object outlives a call."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from auditflow.errors import FilingError
from auditflow.xbrl.dts_reader import DtsReader
from auditflow.xbrl.fact_reader import FactReader
from auditflow.xbrl.filing import Dts, Filing
from auditflow.xbrl.link_faults import LinkFaults
from auditflow.xbrl.page import Page
from auditflow.xbrl.page_reader import read_page
from auditflow.xbrl.sandbox import document_name, with_model
from auditflow.xbrl.submission import Submission


def load_dts(documents: Mapping[str, bytes], entries: Sequence[str]) -> Dts:
    return with_model(documents, entries, lambda model: DtsReader(model).read())


def load_filing(
    submission: Submission, standard: Mapping[str, bytes], imported: Sequence[Dts]
) -> Filing:
    def copy(model: Any) -> Filing:
        loaded = {document_name(document.uri): document for document in model.urlDocs.values()}
        if lost := sorted(submission.documents.keys() - loaded.keys()):
            raise FilingError(f"{lost[0]} could not be loaded as XBRL; get a fresh copy from EDGAR")
        schemas = DtsReader(model)
        dts = schemas.read(imported)
        links = LinkFaults(model)
        for name in sorted(submission.documents.keys() - set(submission.entries)):
            links.check(name, loaded[name].xmlRootElement)
        entries = [loaded[name] for name in submission.entries]
        reader = FactReader(model, submission.sha256, entries, schemas.names, dts.concepts)
        facts = reader.read()
        unread = (*submission.unread, *reader.unread, *links.unread, *schemas.broken)
        warnings = (*submission.warnings, *reader.warnings, *links.warnings)
        pages = {name: submission.documents[name] for name in reader.pages}
        page = Page(partial(read_page, pages, facts))
        return Filing(submission.source, submission.sha256, facts, dts, unread, warnings, page)

    try:
        documents = {**standard, **submission.documents}
        filing = with_model(documents, submission.entries, copy, submission.aliases)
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
