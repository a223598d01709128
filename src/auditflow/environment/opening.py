"""From a path to an environment."""

from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from auditflow.environment.environment import Environment
from auditflow.environment.validating import validate_submission
from auditflow.taxonomy.library import Library, excerpts
from auditflow.taxonomy.taxonomy import Taxonomy
from auditflow.xbrl.submission import Submission, read_submission


def open_filing(path: Path, library: Library) -> Environment:
    return open_submission(read_submission(path), library)


def open_submission(
    submission: Submission, library: Library, from_edgar: bool = False
) -> Environment:
    documents = library.discover(submission.standard_urls)
    from auditflow.xbrl.loader import load_filing  # Arelle: only once the input has passed

    taxonomy = Taxonomy(library, documents)
    standard = excerpts(documents, submission.mentions)
    filing = replace(
        load_filing(submission, standard, taxonomy.imported),
        validate=cache(partial(validate_submission, submission, library)),
        trimmed=submission.supplements.trimmed,
        other_pages=submission.other_pages,
        from_edgar=from_edgar,
    )
    return Environment(filing, taxonomy)
