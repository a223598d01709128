"""Makes mistakes in a copy of a real filing, inline or XML, by editing its markup."""

import copy
import re
import zipfile
from decimal import Decimal
from pathlib import Path

from lxml import etree

from auditflow.xbrl.additions import without
from auditflow.xbrl.entry import cuts_of
from auditflow.xbrl.submission import read_submission

_DATES = ("{*}instant", "{*}startDate", "{*}endDate")


class FilingCopy:
    def __init__(self, path: Path):
        self._path, self._entry = path, read_submission(path).entries[0]
        with zipfile.ZipFile(path) as archive:
            self._files = {name: archive.read(name) for name in archive.namelist()}
        data = self._files[self._entry]
        data = without(data, cuts_of(self._entry, data))
        self.root = etree.fromstring(data, etree.XMLParser(huge_tree=True))
        self.contexts = {context.get("id"): context for context in self.root.iter("{*}context")}
        self.numbers = self.root.xpath("//*[@unitRef]")

    def tags(self, concept, period=None, members=()):
        """Of a concept's local name, a period such as `2025-01-01/2025-03-31`, and members."""
        found = [
            tag
            for tag in self.numbers
            if self.concept(tag) == concept
            and period in (None, self.period(tag))
            and self.members(tag) == sorted(members)
        ]
        assert found, f"the filing has no {concept} for {period}"
        return found

    def concept(self, tag):
        return (tag.get("name") or etree.QName(tag).localname).rpartition(":")[2]

    def period(self, tag):
        context = self.contexts[tag.get("contextRef")]
        return "/".join(day.text.strip() for day in context.iter(*_DATES))

    def members(self, tag):
        named = self.contexts[tag.get("contextRef")].iter("{*}explicitMember")
        return sorted(member.text.strip().rpartition(":")[2] for member in named)

    def rescale(self, tag, power):
        if tag.get("name"):
            tag.set("scale", str(int(tag.get("scale", 0)) + power))
        else:
            tag.text = f"{Decimal(tag.text).scaleb(power):f}"
        if tag.get("decimals", "INF") != "INF":
            tag.set("decimals", str(int(tag.get("decimals")) - power))

    def flip_sign(self, tag):
        if not tag.get("name"):
            tag.text = f"{-Decimal(tag.text):f}"
        elif tag.attrib.pop("sign", None) is None:
            tag.set("sign", "-")

    def add(self, tag, amount):
        """Changes the number as printed, which must keep its sign."""
        if not tag.get("name"):
            tag.text = f"{Decimal(tag.text) + amount:f}"
            return
        change = Decimal(amount).scaleb(-int(tag.get("scale", 0))).normalize()
        printed = Decimal(tag.text.replace(",", "")) + (-change if tag.get("sign") else change)
        tag.text = f"{printed:,f}" if tag.get("format") else f"{printed:f}"

    def swap_digits(self, tag):
        """The first two neighbours that differ."""
        pair = re.compile(r"(\d)([,.]?)(?!\1)([1-9])")
        tag.text, count = pair.subn(r"\3\2\1", tag.text, count=1)
        assert count, f"{tag.text} has no digits to swap"

    def repeat(self, tag):
        """A second tag of an XML fact."""
        tag.addnext(second := copy.deepcopy(tag))
        second.attrib.pop("id", None)
        return second

    def untag(self, tag):
        """A page keeps the number."""
        if tag.get("name"):
            tag.attrib.clear()
            tag.tag = "{http://www.w3.org/1999/xhtml}span"
        else:
            tag.getparent().remove(tag)
        self.numbers.remove(tag)

    def shift_context(self, id, years):
        for day in self.contexts[id].iter(*_DATES):
            text = day.text.strip().replace("-02-29", "-02-28")
            day.text = f"{int(text[:4]) + years}{text[4:]}"

    def shift_fact(self, tag, years):
        """Points it at a context like its own, some years away."""
        context = self.contexts[tag.get("contextRef")]
        id = f"shifted{len(self.contexts)}"
        self.contexts[id] = shifted = copy.deepcopy(context)
        shifted.set("id", id)
        context.addnext(shifted)
        self.shift_context(id, years)
        tag.set("contextRef", id)

    def save(self, path: Path):
        files = self._files | {self._entry: etree.tostring(self.root)}
        with zipfile.ZipFile(path, "w") as archive:
            for name, data in files.items():
                archive.writestr(name, data)
        return path
