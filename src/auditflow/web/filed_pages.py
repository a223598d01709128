"""What a worker reads from a filing for the viewer: its pages, made safe, and their tags."""

from pathlib import Path
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.opening import open_filing
from auditflow.environment.presentation import plain_label
from auditflow.errors import FilingError
from auditflow.report import figures
from auditflow.results.from_presentation import cell_text
from auditflow.settings import Settings
from auditflow.taxonomy.library import open_library
from auditflow.web.sanitising import MARK, CleanPage, Sanitiser
from auditflow.xbrl import markup
from auditflow.xbrl.containers import open_package
from auditflow.xbrl.entry import find_main_documents
from auditflow.xbrl.values import Fact

MAX_CHARACTERS = 60_000_000  # of a filing's pages, which the app holds in memory


class Tag(NamedTuple):
    """An element with a context. Tags are numbered through all of a filing's pages."""

    file: str
    id: str | None
    page: int | None  # the one that prints it; None if it is hidden
    concept: str
    label: str
    fact: int | None = None  # None if the audit could not read it
    is_number: bool = False
    value: str = ""
    about: str = ""  # its members, period and unit


class FiledPages(NamedTuple):
    pages: list[CleanPage]  # none unless the filing is inline
    tags: list[Tag]


def read_pages(path: Path, offline: bool) -> FiledPages:
    with open_package(path) as outer:
        main = find_main_documents(outer)
        if main.documents[0].root.tag == f"{{{markup.XBRLI}}}xbrl":
            return FiledPages([], [])
        elements = {
            element: (document.name, index)
            for document in main.documents
            for index, element in enumerate(markup.select(document.root, "//*[@contextRef]"))
        }
        numbers = {element: number for number, element in enumerate(elements)}
        sanitiser = Sanitiser(main.package, main.documents, numbers)
        pages = [sanitiser.clean(document) for document in main.documents]
    if sum(len(text) for page in pages for text in (page.body, *page.styles)) > MAX_CHARACTERS:
        raise FilingError(f"its pages are past the limit of {MAX_CHARACTERS // 10**6} MB")
    printed = {int(tag): n for n, page in enumerate(pages) for tag in MARK.findall(page.body)}
    # Results know a fact by its position among those that can be read, which takes a load to tell.
    env = open_filing(path, open_library(Settings(), offline))
    facts = {(fact.file, fact.tag_index): fact for fact in env.filing.facts}
    tags = []
    for number, (element, place) in enumerate(elements.items()):
        name = element.get("name", "")[:300]
        tag = Tag(place[0], element.get("id"), printed.get(number), name, name)
        tags.append(_described(tag, env, facts[place]) if place in facts else tag)
    return FiledPages(pages, tags)


def _described(tag: Tag, env: Environment, fact: Fact) -> Tag:
    members = (plain_label(env.label(member))[:300] for _, member in fact.dimensions)
    about = (*members, figures.period(str(fact.period)), figures.unit(fact.unit))
    is_number, text = fact.value is not None, cell_text(fact)
    return tag._replace(
        concept=fact.concept,
        label=plain_label(env.label(fact.concept))[:300],
        fact=fact.id,
        is_number=is_number,
        value=figures.amount(text) if is_number else "nil" if text is None else text,
        about=" · ".join(filter(None, about)),
    )
