"""From a path to an environment."""

from dataclasses import replace
from pathlib import Path

from auditflow.environment.environment import Environment
from auditflow.taxonomy.graph import Taxonomy
from auditflow.taxonomy.library import Library, excerpts
from auditflow.xbrl.submission import Submission, read_submission
from auditflow.xbrl.values import Arc, Dts


def open_filing(path: Path, library: Library) -> Environment:
    return open_submission(read_submission(path), library)


def open_submission(submission: Submission, library: Library) -> Environment:
    documents = library.discover(submission.standard_urls)
    from auditflow.xbrl.loader import load_filing  # Arelle: only once the input has passed

    filing = load_filing(submission, excerpts(documents, submission.mentions))
    taxonomy = Taxonomy(library, documents)
    return Environment(replace(filing, dts=_joined(filing.dts, taxonomy.imported)), taxonomy)


def _joined(own: Dts, imported: list[Dts]) -> Dts:
    """Add the standard relationships that were compiled once and kept from Arelle's load."""
    priorities = {_identity(arc): arc.priority for arc in own.arcs + own.prohibitions}
    standard = {
        _identity(arc): arc
        for dts in imported
        for arc in dts.arcs
        if arc.priority > priorities.get(_identity(arc), arc.priority - 1)
    }
    arcs = [arc for arc in own.arcs if _identity(arc) not in standard]
    concepts, labels = dict(own.concepts), dict(own.labels)
    roles = dict(own.roles)
    for dts in imported:
        concepts |= {name: dts.concepts[name] for arc in dts.arcs for name in arc[2:4]}
        labels |= {name: {**texts, **labels.get(name, {})} for name, texts in dts.labels.items()}
        roles |= dts.roles
    return Dts(concepts, (*arcs, *standard.values()), (), labels, roles)


def _identity(arc: Arc) -> tuple[object, ...]:
    return arc.arcrole, arc.role, arc.source, arc.target, arc.order, arc.weight
