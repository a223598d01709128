"""Arelle's own validation of a filing: XBRL 2.1, Dimensions, Inline XBRL, schemas and units."""

import io
from collections.abc import Callable, Mapping
from typing import Any

from arelle import ModelXbrl, ValidateXbrl, XmlValidateSchema

from auditflow.errors import AuditError
from auditflow.xbrl import markup, sandbox
from auditflow.xbrl.link_validation import validating_links_by_shape
from auditflow.xbrl.memoized import memoized_lookups
from auditflow.xbrl.message_log import MessageLog
from auditflow.xbrl.messages import Message, Validation
from auditflow.xbrl.submission import Submission

_validate_schema: Any = XmlValidateSchema.validate


def validate(
    submission: Submission, standard: Mapping[str, bytes], published: Callable[[str], bytes]
) -> Validation:
    """A second load, with none of the loader's shortcuts. `published` reads XHTML's schemas."""
    own = submission.documents | submission.supplements.documents
    documents, log = {**standard, **own}, MessageLog(sandbox.document_name, own)

    def load_and_validate() -> None:
        controller = sandbox.controller()
        with sandbox.replaced(
            (controller.modelManager, "validateUtr", True),
            (controller.modelManager, "customTransforms", sandbox.sec_transforms(strict=True)),
            (controller, "logger", log),
            (XmlValidateSchema, "validate", _validate_own_schema),
            *log.hooks(),
            *validating_links_by_shape(log.messages),
            *memoized_lookups(),
        ):
            model = sandbox.new_model(_Files(documents, published))
            try:
                _validate(model, submission)
            except (AuditError, MemoryError):
                raise
            except Exception as error:  # as Arelle's command would report it
                code = f"exception:{type(error).__name__}"
                log.messages.append(Message(code, "error", f"{error!r:.200}"))
            finally:
                log.release()
                _dismantle(model)

    sandbox.in_sandbox(documents, submission.aliases, load_and_validate)
    return Validation.of(log.messages)


def _validate(model: Any, submission: Submission) -> None:
    sandbox.load_entries(model, submission.entries)
    ModelXbrl.loadSchemalocatedSchemas(model)
    for document in model.urlDocs.values():
        # The publishers validate their own files, and ours are excerpts.
        document.skipDTS = markup.is_url(document.uri)
    ValidateXbrl.ValidateXbrl(model).validate(model, {})


def _validate_own_schema(document: Any, *rest: Any) -> None:
    if not markup.is_url(document.uri):
        _validate_schema(document, *rest)


def _dismantle(model: Any) -> None:
    """Breaks its cycles, which frees it in a third of the time that the collector takes."""
    for each in (*model.modelObjects, *model.urlDocs.values(), model):
        getattr(each, "__dict__", {}).clear()


class _Files(sandbox.MemoryFiles):
    """Lets Arelle ask for a file of the filer's that is not there, so that it reports it."""

    def __init__(self, documents: Mapping[str, bytes], published: Callable[[str], bytes]) -> None:
        super().__init__(documents)
        self._published = published

    def match(self, url: str) -> bool:
        is_known = markup.is_url(url) or url in self._documents
        return super().match(url) if is_known else url.lower().endswith(sandbox.NOT_XML)

    def file(self, url: str, **options: object) -> tuple[io.BytesIO, str]:
        if url in self._documents:
            return super().file(url)
        if markup.is_url(url):
            return io.BytesIO(self._published(url)), "utf-8"
        raise OSError(f"{sandbox.document_name(url)} is not in the filing")
