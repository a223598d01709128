"""Brackets on the page against facts' signs."""

from collections import Counter
from collections.abc import Iterator

from auditflow.environment import Environment
from auditflow.environment.page import Figure, PrintedTable, printed_tables
from auditflow.rules.kit import Condition, Conditions, fail
from auditflow.rules.model import Indicator
from auditflow.rules.tieout.family import numerical, structural
from auditflow.rules.tieout.page.places import once_each, passed, place
from auditflow.xbrl.values import PRESENTATION, Fact

AGAINST_LABEL = structural(
    "sign_against_label", -1.0, "The line's label, negated or not, implies the other sign."
)
AGAINST_NOTE_LABEL = structural(
    "sign_against_note_label",
    -2.0,
    "The line's label implies the other sign, but notes often leave labels without negation.",
)
ONE_LINE = structural("sign_along_line", 1.0, "Brackets mean one thing all along a line.")
ROW_DIFFERS = numerical(
    "row_signed_otherwise", 2.5, "In the line's other periods, brackets mean the opposite."
)
MEMBERS_DIFFER = numerical(
    "members_signed_otherwise", 0.75, "For the row's other members, brackets mean the opposite."
)
COLUMN_DIFFERS = numerical(
    "column_signed_otherwise", 1.5, "For the column's other members, brackets mean the opposite."
)
NEGATIVE = numerical(
    "tagged_negative", 1.0, "It is tagged as negative, which a missing label would not explain."
)
UNSEEN_MINUS = numerical("minus_not_printed", 1.0, "The page shows no minus or brackets.")
LABELS_KEPT = numerical(
    "labels_are_kept", 0.5, "Every other line of the table is signed as its label implies."
)


def signs_match_brackets(env: Environment) -> Conditions:
    """A number that the page shows in brackets must be tagged as negative, and any other as
    positive; the reverse on a line with a negated label."""
    return once_each(_conditions(env))


def _conditions(env: Environment) -> Conditions:
    for table in printed_tables(env):
        if numbers := [(figure, fact) for figure, fact in table.numbers if fact.value]:
            yield from list(_failures(env, table, numbers)) or [passed(table)]


def _failures(
    env: Environment, table: PrintedTable, numbers: list[tuple[Figure, Fact]]
) -> Iterator[Condition]:
    rows: dict[tuple[int, str], list[tuple[Figure, Fact]]] = {}
    for figure, fact in numbers:
        rows.setdefault((figure.row, fact.concept), []).append((figure, fact))
    negated = {concept: _is_negated(env, concept, table.role) for _, concept in rows}
    by_column = Counter((f.column, fact.concept, _is_reversed(f, fact)) for f, fact in numbers)
    defying = sum(
        any(_is_reversed(*each) != negated[concept] for each in row)
        for (_, concept), row in rows.items()
        if negated[concept] is not None
    )
    for (_, concept), row in rows.items():
        label = negated[concept]
        by_line = Counter((fact.dimensions, _is_reversed(figure, fact)) for figure, fact in row)
        by_row = Counter(_is_reversed(*each) for each in row)
        for figure, fact in row:
            own = _is_reversed(figure, fact)
            alike, unlike = by_line[fact.dimensions, own], by_line[fact.dimensions, not own]
            is_alone = by_column[figure.column, concept, own] == 1
            # Between two periods that differ the label decides, or else the plain reading.
            if alike < unlike or (alike == unlike and own != bool(label)):
                evidence: Indicator | None = ROW_DIFFERS
            elif label in (None, own) or unlike or by_row[own] > 1:
                evidence = None
            elif is_alone and by_column[figure.column, concept, not own]:
                evidence = COLUMN_DIFFERS
            elif by_row[not own]:
                # A column such as treasury shares may be shown the other way round throughout.
                evidence = MEMBERS_DIFFER if is_alone else None
            else:
                evidence = LABELS_KEPT if defying == 1 else None
            if evidence:
                against = AGAINST_LABEL if table.is_statement else AGAINST_NOTE_LABEL
                yield _failure(table, figure, fact).indicated_by(
                    ONE_LINE if evidence is ROW_DIFFERS else against,
                    evidence,
                    NEGATIVE if fact.amount < 0 else None,
                    UNSEEN_MINUS if own and not figure.is_negative else None,
                )


def _is_reversed(figure: Figure, fact: Fact) -> bool:
    return figure.is_negative != (fact.amount < 0)


def _is_negated(env: Environment, concept: str, role: str | None) -> bool | None:
    """None where the labels differ. Without a role that fits the table, all of them count."""
    arcs = env.graph.parents(PRESENTATION, concept, role) or env.graph.parents(
        PRESENTATION, concept
    )
    kinds = {(arc.preferred_label or "").lower().startswith("negated") for arc in arcs}
    return kinds.pop() if len(kinds) == 1 else None


def _failure(table: PrintedTable, figure: Figure, fact: Fact) -> Condition:
    text = (
        "{reported}, but the page shows {shown}, which on this line stands for {meant}. "
        "{remedy}, or correct the page."
    )
    meant = fact.amount.copy_negate()
    remedy = "Give the tag a minus sign" if meant < 0 else "Remove the tag's minus sign"
    condition = fail(fact, text, shown=figure.cell.text, meant=meant, remedy=remedy)
    condition.expected = meant
    return condition.at(table.role, detail=place(figure))
