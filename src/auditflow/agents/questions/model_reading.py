"""Reading a question with a model, which picks from short lists and gives lines in plain words.

The prompt has nothing of the filing in it, so it is short, and every question shares its start.
"""

from contextlib import suppress
from typing import Literal

from pydantic import Field, ValidationError

from auditflow.agents.models.encoding import tool_definition
from auditflow.agents.questions.keywords import has, plain_words, rules_of, statements_named
from auditflow.agents.questions.reading import Reading, ratios, read
from auditflow.agents.questions.vocabulary import TOPICS, Topic
from auditflow.agents.reply import Prompt, Reply, ReplySource
from auditflow.environment import Environment
from auditflow.errors import UsageError
from auditflow.results.base import Shape

_TOOL = "read_question"
_MAX_LINES, _MAX_WORDS = 4, 80  # that are read of a reply; the second in characters
_AMOUNT = r"\w*\d\w*|(hundred|thousand|[mb]illion|trillion)s?|percent|dollars?|cents?|zero|nil"
_ROLE = f"""You sort a question about a company's financial report. Call {_TOOL} once. \
Do not answer the question.
kind: check (is something right?), value (what is a figure?), changes (what moved since an \
earlier period?), unsupported (which figures does nothing support?), other (not about its figures).
check: sums (totals add up), signs (negative values), ratios (per-share amounts, rates), \
roll_forward (opening to closing balance), segments (parts add up to the company), quarters (add \
up to the year to date), page (the printed page against its tags), earlier_filings (restated \
figures), or any.
statement: the one that the question is about, or any.
lines: each line item that it is about, by its usual name, such as "revenue", "net income", \
"cash" or "EPS". Empty if there is none. No dates or amounts.
segment: the segment, product or region that it names, or null."""


class Choice(Shape):
    kind: Literal["check", "value", "changes", "unsupported", "other"]
    check: Literal[
        "any",
        "sums",
        "signs",
        "ratios",
        "roll_forward",
        "segments",
        "quarters",
        "page",
        "earlier_filings",
    ] = "any"
    statement: Literal[
        "any", "balance_sheet", "income_statement", "cash_flow_statement", "equity_statement"
    ] = "any"
    lines: list[str] = Field(default_factory=list)
    segment: str | None = None


def ask_model(question: str, source: ReplySource, model: str) -> Reply:
    messages = [{"role": "system", "content": _ROLE}, {"role": "user", "content": question}]
    tools = [tool_definition(_TOOL, "Say what the question asks.", Choice)]
    return source.reply(Prompt(model, messages, tools))


def choice_in(reply: Reply) -> Choice | None:
    for call in (request.call() for request in reply.requests if request.name == _TOOL):
        with suppress(ValidationError):
            return Choice.model_validate(call.arguments)
    return None


def with_choice(env: Environment, words: Reading, choice: Choice) -> Reading:
    """The model fills in what the words leave open. It cannot take away what they name, unless
    the question has an exclusion, and never gives the period."""
    if choice.kind == "other":
        return words
    known = Reading(when=words.when, since=words.since) if words.exclusion else words
    kind = known.kind if known.is_kind_stated and known.has_subject else choice.kind
    amounts = tuple(word for word in words.unread if has(_AMOUNT, word))  # which nothing compares
    reading = _with_names(env, known._replace(kind=kind, unread=amounts), choice)
    if kind == "check" and not (known.rules or known.topics):
        reading = _with_check(env, reading, choice)
    if reading._replace(kind=known.kind, unread=known.unread) == known:
        # It added nothing, so it has not explained the words that were not understood.
        is_new_kind = kind != known.kind and kind in ("changes", "unsupported")
        if is_new_kind and not words.is_named:
            return reading
        return words._replace(kind=kind, is_of_filing=True)
    return reading


def _with_names(env: Environment, reading: Reading, choice: Choice) -> Reading:
    lines, members, unread = list(reading.lines), list(reading.members), list(reading.unread)
    phrases = [*choice.lines[:_MAX_LINES], choice.segment or ""]
    unread += ["further lines"] if choice.lines[_MAX_LINES:] else []
    for phrase in filter(None, (plain_words(phrase[:_MAX_WORDS]) for phrase in phrases)):
        try:
            named = read(env, phrase)
        except UsageError:
            named = Reading(unread=(phrase,))
        if named.unread:
            unread.append(phrase)
        elif not (reading.statements and reading.kind == "check"):  # which a line would narrow
            lines += [n for n in named.lines if all(n.candidates != k.candidates for k in lines)]
            members += [name for name in named.members if name not in members]
    # A statement beside a line could only narrow the question.
    if choice.statement != "any" and not (reading.statements or lines or members):
        roles, _ = statements_named(env, plain_words(choice.statement))
        reading = reading._replace(statements=roles)
    return reading._replace(lines=tuple(lines), members=tuple(members), unread=tuple(unread))


def _with_check(env: Environment, reading: Reading, choice: Choice) -> Reading:
    if choice.check == "ratios":
        return reading._replace(lines=reading.lines or ratios(env))
    if reading.asks_if_right and (reading.lines or reading.statements):
        return reading  # one kind of check would not show that it is right
    if choice.check in ("sums", "signs"):
        return reading._replace(rules=tuple(rules_of("sum" if choice.check == "sums" else "sign")))
    if choice.check == "segments":
        return reading._replace(topics=("members",), axes=reading.axes or ("Axis",))
    topics: tuple[Topic, ...] = tuple(topic for topic in TOPICS if topic == choice.check)
    return reading._replace(topics=topics)
