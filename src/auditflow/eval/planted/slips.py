"""Choosing a number of a filing at random, and mistyping it in a copy of the files."""

import random
import re
import zipfile
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.tables import numbers, tables
from auditflow.xbrl.spans import Span, locate
from auditflow.xbrl.values import Fact

TYPED = ("scale", "sign", "swap")
KINDS = (*TYPED, "value")
POWERS = (3, -3, 3, -3, 6, -6, 1, -1)


class Slip(NamedTuple):
    fact: Fact
    kind: str  # one of TYPED, or `value` for any other wrong number
    value: Decimal
    on_face: bool
    shifts_precision: bool  # with a wrong scale, half of the time: `decimals` then gives no hint

    @property
    def is_material(self) -> bool:
        return 10 * abs(self.value - self.fact.amount) >= abs(self.fact.amount)

    def tags(self, env: Environment) -> list[Fact]:
        """Every tag of the number, mistyped alike: a wrong copy alone would be easy to find."""
        ratio = self.value / self.fact.amount
        found = []
        for tag in (tag for tag in env.duplicates(self.fact) if tag.value is not None):
            value = self.value if tag.value == self.fact.value else tag.amount * ratio
            if tag.value != self.fact.value and self.kind in ("swap", "value"):
                value = round(self.value, int(min(tag.decimals, 6)))
            power = ratio.adjusted() if self.shifts_precision else 0
            found.append(tag._replace(value=value, decimals=tag.decimals - power))
        return found


def slips(
    env: Environment, dice: random.Random, on_face: bool, kinds: tuple[str, ...]
) -> Iterator[Slip]:
    """Of the numbers that are not zero, each at most once."""
    statements = (table for table in tables(env).values() if table.statement.is_statement)
    face = {f.id for table in statements for cells in table.cells.values() for f in cells.values()}
    facts = [f for cells in numbers(env).values() for f in cells.values() if f.value]
    facts = [fact for fact in facts if (fact.id in face) == on_face]
    for fact in dice.sample(facts, len(facts)):
        made = (slip_in(fact, kind, dice, on_face) for kind in dice.sample(kinds, len(kinds)))
        yield from islice(filter(None, made), 1)


def slip_in(fact: Fact, kind: str, dice: random.Random, on_face: bool) -> Slip | None:
    """None where the number does not lend itself to that kind."""
    if fact.value and (value := _mistyped(fact, kind, dice)) and value != fact.value:
        return Slip(fact, kind, value, on_face, kind == "scale" and dice.random() < 0.5)
    return None


def _mistyped(fact: Fact, kind: str, dice: random.Random) -> Decimal | None:
    amount = fact.amount
    if kind == "sign":
        return -amount
    if kind == "scale":
        return amount.scaleb(dice.choice((2, 2, *POWERS) if fact.unit == "pure" else POWERS))
    place = int(amount.normalize().as_tuple().exponent)
    place = min(place, -int(fact.decimals) if fact.decimals <= 2 else 0)
    if kind == "value":
        share = Decimal(dice.choice([-1, 1]) * dice.randint(10, 40)) / 100
        return round(amount * (1 + share), -place)
    digits = str(int(abs(amount).scaleb(-place)))
    swaps = [
        f"{digits[:n]}{digits[n + 1]}{digits[n]}{digits[n + 2 :]}"
        for n in range(len(digits) - 1)
        if digits[n] != digits[n + 1]
    ]
    swaps = [swap for swap in swaps if swap[0] != "0"]
    return Decimal(dice.choice(swaps)).scaleb(place).copy_sign(amount) if swaps else None


def planted(env: Environment, chosen: Sequence[Slip], folder: Path) -> Path:
    tags = [(tag, slip.kind) for slip in chosen for tag in slip.tags(env)]
    old = [env.filing.facts[tag.id] for tag, _ in tags]
    edits = sorted(zip(locate(env.filing, old), old, tags, strict=True), reverse=True)
    path = folder / "planted.zip"
    with zipfile.ZipFile(env.filing.source) as source, zipfile.ZipFile(path, "w") as copy:
        for name in source.namelist():
            data = source.read(name)
            for span, before, (after, kind) in edits:
                if span.members[-1] == name and after != before:
                    data = _rewritten(data, span, before, after, kind)
            copy.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=1)
    return path


def _rewritten(data: bytes, span: Span, before: Fact, after: Fact, kind: str) -> bytes:
    tag, text = data[span.start : span.text_start].decode(), data[span.text_start : span.text_end]
    if after.decimals != before.decimals:
        tag = _with(tag, "decimals", after.decimals)
    digits = abs(after.amount).scaleb(-(before.scale or 0)).normalize()
    places = max(
        len((before.printed or "").strip().partition(".")[2]), -int(digits.as_tuple().exponent)
    )
    if "nonFraction" not in tag:
        text = f"{after.amount:f}".encode()
    elif kind == "scale":
        power = after.amount.adjusted() - before.amount.adjusted()
        tag = _with(tag, "scale", (before.scale or 0) + power)
    elif kind == "sign":
        tag = _with(tag, "sign", None if before.sign else "-")
    elif b"<" in text:  # where tags are nested, the innermost has the text
        text = re.sub(rb">[\d,.]+<", f">{digits:,.{places}f}<".encode(), text)
    elif "decimal" in (before.format or ""):
        text = f"{digits:,.{places}f}".encode()
    else:
        tag, text = _with(tag, "format", None), f"{digits:.{places}f}".encode()
    return data[: span.start] + tag.encode() + text + data[span.text_end :]


def _with(tag: str, attribute: str, value: object) -> str:
    new = "" if value is None else f' {attribute}="{value}"'
    tag, count = re.subn(rf'\s{attribute}="[^"]*"', new, tag)
    return tag if count else f"{tag[:-1]}{new}>"
