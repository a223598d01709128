"""Copying messages out of Arelle as it logs them."""

import logging
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from arelle import XmlValidate
from arelle.ErrorManager import ErrorManager
from arelle.ModelDocument import ModelDocument
from arelle.ModelDtsObject import ModelConcept, ModelRelationship
from arelle.ModelObject import ModelObject
from arelle.PythonUtil import flattenSequence

from auditflow.xbrl import markup
from auditflow.xbrl.messages import Level, Message, Name, Subject

_MAX_SUBJECTS = 200
_MAX_TEXT = 2_000
_OWNERS = (f"{{{markup.XBRLI}}}context", f"{{{markup.XBRLI}}}unit")
_NAMESPACE = re.compile(r"\{http://www\.(w3|xbrl)\.org/[^}]*\}")
# Arelle prints some of its objects whole, with numbers that depend on what else it loaded.
_INTERNALS = re.compile(
    r"'[Mm]odel\w+\[\d+, (?:qname: )?([^, ]*)[^\]]*\]'|dict_keys\((\[[^\]]*\])\)"
)
_log_arguments: Any = ErrorManager._logArguments


def _with_objects(manager: Any, code: str, text: str, values: Any, **options: Any) -> Any:
    code, arguments, extra = _log_arguments(manager, code, text, values, **options)
    return code, arguments, extra | {"objects": values.get("modelObject")}


class MessageLog:
    """Stands in for Arelle's logger, which a host program's logging settings could silence.

    `name_of` gives a document's name from Arelle's address for it.
    """

    def __init__(self, name_of: Callable[[str], str], names: Iterable[str]) -> None:
        self._name_of = name_of
        self._by_base_name = {posixpath.basename(name): name for name in names}
        self._tags: dict[Any, dict[Any, int]] = {}
        self._page: Any = None  # the one that is being validated as XHTML
        self.messages: list[Message] = []

    def hooks(self) -> list[tuple[object, str, object]]:
        """Stand-ins for `sandbox.replaced`. Arelle's records have only addresses of elements."""
        validate_page: Any = XmlValidate.lxmlSchemaValidate

        def noting(page: Any, *rest: Any) -> None:
            self._page = page
            validate_page(page, *rest)

        return [
            (ErrorManager, "_logArguments", _with_objects),
            (XmlValidate, "lxmlSchemaValidate", noting),
        ]

    def log(self, level: int, text: str, *values: Any, **options: Any) -> None:
        named, extra = values[0] if values else {}, options.get("extra") or {}
        code = str(extra.get("messageCode") or "")
        if level >= logging.CRITICAL or code == "Exception":  # how Arelle's command logs a crash
            code, text = f"exception:{code}", str(text).partition("Traceback")[0]
        if is_of_page := code.startswith("lxml.") and "xpath" in named:
            extra = extra | {"objects": self._elements_at(named["xpath"])}
        subjects = tuple(self._subjects(extra, named))[:_MAX_SUBJECTS]
        if is_of_page:  # the rest of its text repeats the place, at length
            text, named = _NAMESPACE.sub("", named["error"]), {}
        words = _INTERNALS.sub(r"\1\2", _filled(str(text), named)[: 10 * _MAX_TEXT])
        words = " ".join(words.split())[:_MAX_TEXT]
        self.messages.append(Message(code, _level(level), words, subjects))

    def release(self) -> None:
        """Lets go of Arelle's objects."""
        self._tags.clear()
        self._page = None

    def _elements_at(self, path: str) -> list[Any]:
        root = self._page.xmlRootElement
        return list(root.xpath(path, namespaces={p: uri for p, uri in root.nsmap.items() if p}))

    def _subjects(self, extra: Any, named: Any) -> Iterator[Subject]:
        objects = extra.get("objects")
        found = [subject for each in flattenSequence([objects]) if (subject := self._subject(each))]
        if isinstance(objects, set | frozenset):
            found.sort(key=lambda subject: (subject.file, subject.line, subject.tag_index or 0))
        yield from found
        line = re.sub(r"\D", "", str(named.get("sourceLine") or named.get("line") or ""))
        files = (named.get("file"), named.get("fileName"))
        for file in () if found else (*files, *(ref.get("href") for ref in extra.get("refs", ()))):
            if name := self._by_base_name.get(posixpath.basename(str(file).partition("#")[0])):
                yield Subject(name, int(line or 0))
                return

    def _subject(self, each: Any) -> Subject | None:
        if isinstance(each, ModelDocument):
            return Subject(self._name_of(each.uri))
        document = getattr(each, "modelDocument", None)
        if not isinstance(each, ModelObject) or document is None:
            return None
        element = each.arcElement if isinstance(each, ModelRelationship) else each
        place = Subject(self._name_of(document.uri), getattr(element, "sourceline", 0) or 0)
        if isinstance(each, ModelRelationship):
            ends = _name(each.toModelObject), _name(each.fromModelObject)
            return Subject(*place[:4], *ends, each.arcrole, each.linkrole)
        if isinstance(each, ModelConcept):
            return place._replace(anchor=each.id, concept=_name(each))
        if each.get("contextRef") is not None:
            index = self._tags_of(document).get(each)
            return place._replace(anchor=each.get("id"), tag_index=index, concept=_qname(each))
        owner = next(each.iterancestors(*_OWNERS), each)
        return place._replace(anchor=owner.get("id"))

    def _tags_of(self, document: Any) -> dict[Any, int]:
        if document not in self._tags:
            tags = document.xmlRootElement.xpath("//*[@contextRef]")
            self._tags[document] = {tag: index for index, tag in enumerate(tags)}
        return self._tags[document]


def _name(each: Any) -> Name | None:
    return _qname(each) if isinstance(each, ModelConcept) else None


def _qname(element: Any) -> Name | None:
    name = element.qname
    return None if name is None else (name.namespaceURI or "", name.localName)


def _level(number: int) -> Level:
    return (
        "error" if number >= logging.ERROR else "warning" if number >= logging.WARNING else "info"
    )


def _filled(text: str, values: Mapping[str, object]) -> str:
    try:
        return text % values if values else text
    except (KeyError, TypeError, ValueError):  # a message that Arelle itself cannot fill
        return text
