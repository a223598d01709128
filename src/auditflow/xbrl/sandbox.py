"""Running Arelle on a closed set of documents held in memory: no disk, no network."""

import gc
import io
import os
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from decimal import localcontext
from functools import cache, partial
from typing import Any, TypeVar

from arelle import Cntlr, ModelDocument, ModelXbrl, XhtmlValidate, XmlValidateSchema
from arelle.formula.XPathContext import FunctionArgType
from arelle.ModelValue import qname

from auditflow.xbrl import markup, transforms
from auditflow.xbrl.amounts import EXACT
from auditflow.xbrl.links import discover_links
from auditflow.xbrl.strict_transforms import STRICT_TRANSFORMS

T = TypeVar("T")

_ROOT = os.path.abspath("/filing")
_ONE_AT_A_TIME = threading.Lock()  # Arelle keeps process-wide state
NOT_XML = (".csv", ".json", ".xls", ".xlsx")  # Arelle would open these itself


def document_name(uri: str) -> str:
    """The name under which a document was handed in, from Arelle's address for it."""
    return uri if markup.is_url(uri) else uri[len(_ROOT) + 1 :].replace(os.sep, "/")


def with_model(
    documents: Mapping[str, bytes],
    entries: Sequence[str],
    copy: Callable[[Any], T],
    aliases: Mapping[str, str] | None = None,
) -> T:
    """Load `entries` and return what `copy` takes from the model, which is then destroyed.

    `aliases` gives the document for each link that does not use the document's own name.
    """

    def load_and_copy() -> T:
        model = new_model(MemoryFiles(documents))
        model.log = _ignore  # the readers report what is broken
        model.links = []
        with _shortcuts():
            load_entries(model, entries)
        return copy(model)

    return in_sandbox(documents, aliases or {}, load_and_copy)


def in_sandbox(
    documents: Mapping[str, bytes], aliases: Mapping[str, str], work: Callable[[], T]
) -> T:
    """Does `work`, which makes a model and keeps nothing of it."""
    # Arelle scales inline values in the current decimal context, which has 28 digits.
    with _ONE_AT_A_TIME, localcontext(EXACT), _redirected(documents, aliases):
        # Nothing is garbage until the end, and looking for it would take a third of the time.
        collecting = gc.isenabled()
        gc.disable()
        try:
            return work()
        finally:
            controller().modelManager.skipLoading = None
            controller().webCache._normalizeUrlCache.clear()
            gc.collect(0)  # frees the model, all of it young, sooner than closing it would
            if collecting:
                gc.enable()


def new_model(source: "MemoryFiles") -> Any:
    model: Any = ModelXbrl.create(controller().modelManager)
    model.fileSource, model.closeFileSource = source, False
    model.uri = model.uriDir = _ROOT
    controller().modelManager.skipLoading = source
    return model


def load_entries(model: Any, entries: Sequence[str]) -> None:
    # Arelle joins all the inline pages that it holds when it has read the entry.
    for name in entries:
        last = name == entries[-1]
        model.modelDocument = ModelDocument.load(
            model, _address(name), isEntry=last, isDiscovered=True
        )


@contextmanager
def _redirected(documents: Mapping[str, bytes], aliases: Mapping[str, str]) -> Iterator[None]:
    """Makes Arelle resolve links as our discovery did: its xml:base handling lacks https."""
    cache = controller().webCache
    normalise = cache.normalizeUrl
    targets = {_address(alias): _address(name) for alias, name in aliases.items()}
    # Searching each locator's ancestors for xml:base is slow. UTF-16 (NULs) may hide one.
    based = {
        _address(n) for n, data in documents.items() if b"xml:base" in data or b"\0" in data[:4]
    }

    def target(url: str, base: str | None = None) -> str:
        address: str = normalise(url, base)
        return targets.get(address, address)

    def base_for(document: Any, element: Any) -> str:
        if document.uri not in based:
            return str(document.uri)
        return _address(markup.base_of(element, document_name(document.uri)))

    with replaced(
        (ModelDocument.ModelDocument, "baseForElement", base_for),
        (cache, "normalizeUrl", target if targets else normalise),
    ):
        yield


@contextmanager
def _shortcuts() -> Iterator[None]:
    """Turns off schema validation, which takes half of a load, and the objects for what links and
    contexts hold. The readers check what they use."""
    with replaced(
        (ModelDocument, "xmlValidate", _ignore),
        (XhtmlValidate, "xhtmlValidate", _ignore),
        (XmlValidateSchema, "validate", _ignore),
        (ModelDocument.ModelDocument, "contextDiscover", _list_context),
        (ModelDocument.ModelDocument, "linkbaseDiscover", discover_links),
    ):
        yield


@contextmanager
def replaced(*stand_ins: tuple[object, str, object]) -> Iterator[None]:
    with ExitStack() as restore:
        for owner, name, stand_in in stand_ins:
            restore.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, stand_in)
        yield


def _list_context(document: Any, context: Any, *options: object) -> None:
    document.modelXbrl.contexts[context.id] = context


def _ignore(*args: object, **options: object) -> None:
    pass


def _address(name: str) -> str:
    return name if markup.is_url(name) else os.path.normpath(os.path.join(_ROOT, name))


@cache
def controller() -> Any:
    made: Any = Cntlr.Cntlr(logFileName="logToBuffer", disable_persistent_config=True)
    made.webCache.workOffline = True
    made.modelManager.customTransforms = sec_transforms()
    return made


def sec_transforms(strict: bool = False) -> dict[Any, Callable[[str], str]]:
    """`strict` ones refuse what the SEC's do, with the error that those raise."""

    def refusing(transform: Callable[[str], str], text: str) -> str:
        try:
            return transform(text)
        except ValueError as error:
            raise FunctionArgType(0, str(error)) from None

    chosen = transforms.TRANSFORMS
    if strict:
        chosen = {name: partial(refusing, each) for name, each in STRICT_TRANSFORMS.items()}
    return {qname(transforms.NAMESPACE, name): each for name, each in chosen.items()}


class MemoryFiles:
    """Stands in for Arelle's file source, and for its pattern of documents not to load."""

    def __init__(self, documents: Mapping[str, bytes]) -> None:
        self._documents = {_address(name): data for name, data in documents.items()}

    def match(self, url: str) -> bool:
        return url not in self._documents or url.lower().endswith(NOT_XML)

    def isMappedUrl(self, url: str) -> bool:
        return False

    def isInArchive(self, url: str) -> bool:
        return True

    def file(self, url: str, **options: object) -> tuple[io.BytesIO, str]:
        return io.BytesIO(self._documents[url]), "utf-8"
