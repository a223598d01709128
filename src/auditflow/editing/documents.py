"""A filing's documents while they are edited, and how each of them names a concept."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from urllib.parse import unquote

from auditflow.editing.document import Document
from auditflow.environment import Environment
from auditflow.errors import EditError
from auditflow.xbrl import markup
from auditflow.xbrl.markup import Element
from auditflow.xbrl.submission import Submission

HREF = f"{{{markup.XLINK}}}href"


class Documents:
    """Each is parsed when it is first asked for."""

    def __init__(self, env: Environment, submission: Submission, data: Mapping[str, bytes]) -> None:
        self.env, self._submission, self._data = env, submission, data
        self._opened: dict[str, Document] = {}

    def __getitem__(self, name: str) -> Document:
        if name not in self._opened:
            self._opened[name] = Document(name, self._data[name])
        return self._opened[name]

    @property
    def entries(self) -> list[Document]:
        """The pages or the instance."""
        return [self[name] for name in self._submission.entries]

    def in_taxonomy(self, tag: str) -> Iterator[tuple[Document, Element]]:
        """The elements of this name in the filer's schemas and linkbases."""
        for name in sorted(self._data.keys() - set(self._submission.entries)):
            yield from ((self[name], element) for element in self[name].root.iter(tag))

    def written(self) -> dict[str, bytes]:
        return {**self._data, **{name: each.written() for name, each in self._opened.items()}}

    def concept_named(self, element: Element, name: str) -> str | None:
        """Our name for what this element calls `prefix:Name`."""
        prefix, _, local = name.strip().rpartition(":")
        ours = self.env.filing.dts.prefixes.get(element.nsmap.get(prefix or None, ""))
        return ours and f"{ours}:{local}"

    def name_of(self, concept: str, document: Document, element: Element) -> str:
        """What this element should call a concept."""
        prefix, _, local = concept.partition(":")
        return document.qualified(element, self.namespace_of(concept), local, prefix)

    def namespace_of(self, concept: str) -> str:
        namespaces = {prefix: uri for uri, prefix in self.env.filing.dts.prefixes.items()}
        if not self.env.concept(concept):
            raise EditError(f"{concept} is in no schema that the filing imports")
        return namespaces[concept.partition(":")[0]]

    def target(self, document: Document, link: Element) -> tuple[str, str]:
        """The document and the id that a locator or a reference points to."""
        href = link.get(HREF, "")
        address = markup.resolve(markup.base_of(link, document.name), href)
        return self._submission.aliases.get(address, address), unquote(href.partition("#")[2])

    def concept_at(self, document: Document, locator: Element) -> str:
        """Standard taxonomies make a concept's id of its prefix and its name."""
        target = self.target(document, locator)
        return self._own_concepts.get(target) or target[1].replace("_", ":", 1)

    def address_of(self, concept: str) -> tuple[str, str]:
        """The schema that declares a concept, and its id there."""
        if own := [address for address, name in self._own_concepts.items() if name == concept]:
            return own[0]
        namespace, id = self.namespace_of(concept), concept.replace(":", "_")
        for _, element in self.in_taxonomy(f"{{{markup.XS}}}import"):
            url = element.get("schemaLocation", "")
            if element.get("namespace") == namespace and markup.is_url(url):
                return url, id
        for document, locator in self.in_taxonomy(f"{{{markup.LINK}}}loc"):
            url, other = self.target(document, locator)
            if markup.is_url(url) and other.partition("_")[0] == id.partition("_")[0]:
                return url, id
        raise EditError(f"the filing's schema does not import that of {concept}")

    @cached_property
    def _own_concepts(self) -> dict[tuple[str, str], str]:
        prefixes, found = self.env.filing.dts.prefixes, {}
        for document, element in self.in_taxonomy(f"{{{markup.XS}}}element"):
            prefix = prefixes.get(document.root.get("targetNamespace", ""))
            if prefix and (id := element.get("id")):
                found[document.name, id] = f"{prefix}:{element.get('name')}"
        return found
