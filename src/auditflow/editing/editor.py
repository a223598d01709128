"""From a filing and its edits to the bytes of the documents that change."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from auditflow.editing.arcs import ArcWriter
from auditflow.editing.concepts import replace_concept
from auditflow.editing.contexts import remove_orphans
from auditflow.editing.documents import Documents
from auditflow.editing.facts import FactWriter
from auditflow.editing.labels import Labels
from auditflow.editing.links import Links
from auditflow.environment import Environment
from auditflow.errors import FilingError
from auditflow.results.edits import ArcEdit, ConceptEdit, Edit, FactEdit
from auditflow.xbrl.containers import open_package
from auditflow.xbrl.entry import find_main_documents
from auditflow.xbrl.submission import read_submission


class Editor:
    """Of the filing that an environment was loaded from."""

    def __init__(self, env: Environment) -> None:
        self._env, path = env, Path(env.filing.source)
        self._submission = read_submission(path)
        if self._submission.sha256 != env.filing.sha256:
            raise FilingError("it has changed since it was audited; run the command again")
        with open_package(path) as outer:
            package = find_main_documents(outer).package
            self.originals = {name: package.read(name) for name in self._submission.documents}

    def edited(self, edits: Sequence[Edit]) -> dict[str, bytes]:
        """The documents that change, by name. Raises EditError."""
        documents = self._open(self.originals)
        facts, links = FactWriter(documents), Links(documents)
        arcs = ArcWriter(documents, links, Labels(documents, links))
        for edit in edits:
            if isinstance(edit, FactEdit):
                facts.write(edit)
            elif isinstance(edit, ArcEdit):
                arcs.write(edit)
        data = documents.written()
        if any(isinstance(edit, FactEdit) and _may_orphan(edit) for edit in edits):
            remove_orphans(documents, after := self._open(data))
            data = after.written()
        for edit in edits:
            if isinstance(edit, ConceptEdit):
                replace_concept(after := self._open(data), edit.before, edit.after)
                data = after.written()
        return {name: each for name, each in data.items() if each != self.originals[name]}

    def _open(self, data: Mapping[str, bytes]) -> Documents:
        return Documents(self._env, self._submission, data)


def _may_orphan(edit: FactEdit) -> bool:
    aspects = {"entity", "period", "dimensions", "unit"}
    old, new = edit.before, edit.after
    return old is not None and old.model_dump(include=aspects) != new.model_dump(include=aspects)
