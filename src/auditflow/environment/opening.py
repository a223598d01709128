"""From a path to an environment."""

from pathlib import Path

from auditflow.environment.environment import Environment
from auditflow.taxonomy.library import Library, excerpts
from auditflow.taxonomy.taxonomy import Taxonomy
from auditflow.xbrl.submission import Submission, read_submission


def open_filing(path: Path, library: Library) -> Environment:
    return open_submission(read_submission(path), library)


def open_submission(submission: Submission, library: Library) -> Environment:
    documents = library.discover(submission.standard_urls)
    from auditflow.xbrl.loader import load_filing  # Arelle: only once the input has passed

    taxonomy = Taxonomy(library, documents)
    standard = excerpts(documents, submission.mentions)
    return Environment(load_filing(submission, standard, taxonomy.imported), taxonomy)
