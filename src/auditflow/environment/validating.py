"""Validating a filing against only as much of the standard taxonomies as bears on it."""

from collections.abc import Mapping
from contextlib import suppress

from auditflow.errors import TaxonomyError
from auditflow.taxonomy.library import Library, StandardDocument
from auditflow.xbrl import markup
from auditflow.xbrl.messages import Validation
from auditflow.xbrl.submission import Submission


def validate_submission(submission: Submission, library: Library) -> Validation:
    from auditflow.xbrl.validation import validate

    supplements, mentions = submission.supplements, set(submission.mentions)
    documents = library.discover((*submission.standard_urls, *supplements.standard_urls))
    for url in sorted(set(supplements.hinted_urls) - documents.keys()):
        with suppress(TaxonomyError):
            documents |= library.discover([url])
    for data in supplements.documents.values():
        with suppress(markup.MarkupError):
            mentions |= markup.mentions(markup.parse(data))
    standard = _excerpts(library, documents, mentions)
    found = validate(submission, standard, lambda url: library.sources.obtain(url).read())
    return found._replace(failures=(*found.failures, *submission.damaged))


def _excerpts(
    library: Library, documents: Mapping[str, StandardDocument], mentions: set[str]
) -> dict[str, bytes]:
    """With the links that bear on what is mentioned, and all that those mention in turn."""
    links = {url: library.links(each) for url, each in documents.items()}
    known = 0
    while known < (known := len(mentions)):
        for each in documents.values():
            mentions |= each.outline.enumerated(mentions)
        for link in (link for own in links.values() for link in own if link.bears_on(mentions)):
            mentions |= link.ids | link.roles
    return {
        url: each.outline.for_validation(
            mentions, [link.data for link in links[url] if link.bears_on(mentions)]
        )
        for url, each in documents.items()
    }
