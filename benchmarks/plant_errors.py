"""Plant one seeded error in each of many copies of real filings, for `causes.py` to measure.

    python benchmarks/plant_errors.py FILINGS OUT [--filers held-out] [--each 60] [--seed 1]

The errors are made in the filings' own XML. AuditFlow's rules say which sums there are to damage;
nothing here uses the code that explains findings. OUT/errors.json records what was done.
"""

import argparse
import copy
import hashlib
import json
import random
import zipfile
from decimal import Decimal
from functools import cache, partial
from pathlib import Path

from lxml import etree

from auditflow.audit import load
from auditflow.rules.catalog import select_rules
from auditflow.rules.sweep import sweep
from auditflow.xbrl.values import CALCULATION, DOMAIN_MEMBER, local_name

XLINK = "{http://www.w3.org/1999/xlink}"
ATTEMPTS = 40  # for each error that is wanted


class UnsuitableError(Exception):
    """This sum does not lend itself to this error."""


def is_held_out(path):
    """By the filer, whose ticker begins the file's name."""
    return hashlib.sha256(path.stem.split("-")[0].encode()).digest()[0] % 2 == 1


class Package:
    """A filing's files, parsed when first edited."""

    def __init__(self, path):
        with zipfile.ZipFile(path) as archive:
            self.files = {name: archive.read(name) for name in archive.namelist()}
        self.trees = {}

    def root(self, file):
        name = next((name for name in self.files if name.endswith(file)), None)
        if name is None or not name.endswith((".xml", ".xsd")):
            raise UnsuitableError
        if name not in self.trees:
            self.trees[name] = etree.fromstring(self.files[name], etree.XMLParser(huge_tree=True))
        return self.trees[name]

    def contexts(self, fact):
        """The ids of the contexts that have the fact's period and dimensions."""
        wanted = str(fact.period), {(local_name(a), local_name(m)) for a, m in fact.dimensions}
        found = []
        for context in self.root(fact.file).iter("{*}context"):
            days = context.iter("{*}startDate", "{*}endDate", "{*}instant")
            members = {
                (
                    local_name(member.get("dimension")),
                    local_name("".join(member.itertext()).strip()),
                )
                for member in context.iter("{*}explicitMember", "{*}typedMember")
            }
            if ("/".join(day.text.strip() for day in days), members) == wanted:
                found.append(context.get("id"))
        return some(found)

    def tags(self, fact):
        """The elements that report the fact's value."""
        contexts = self.contexts(fact)
        named = self.root(fact.file).iter(f"{{*}}{local_name(fact.concept)}")
        tags = (tag for tag in named if tag.get("contextRef") in contexts and tag.text)
        return some([tag for tag in tags if Decimal(tag.text) == fact.value])

    def arc(self, arc):
        for link in self.root(arc.file).iter("{*}calculationLink", "{*}definitionLink"):
            if link.get(f"{XLINK}role") == arc.role:
                names = {
                    loc.get(f"{XLINK}label"): loc.get(f"{XLINK}href").rpartition("_")[2]
                    for loc in link.iter("{*}loc")
                }
                for tag in link.iter("{*}calculationArc", "{*}definitionArc"):
                    ends = [names[tag.get(f"{XLINK}{end}")] for end in ("from", "to")]
                    if ends == [local_name(arc.source), local_name(arc.target)]:
                        return tag
        raise UnsuitableError

    def save(self, path):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, data in self.files.items():
                edited = etree.tostring(self.trees[name]) if name in self.trees else data
                archive.writestr(zipfile.ZipInfo(name), edited, zipfile.ZIP_DEFLATED)


def some(found):
    if not found:
        raise UnsuitableError
    return found


class Site:
    """One passing sum of one filing, and the errors that can be made in it."""

    def __init__(self, path, env, check, dice):
        self.package, self.env, self.dice = Package(path), env, dice
        self.case, self.total = check.case, check.relation.total
        self.parts = some([term.fact for term in check.relation.terms if term.fact.value])

    def value(self, damage, every_period=False):
        fact = self.dice.choice([*self.parts, *([self.total] if self.total.value else [])])
        change = damage(self.dice, fact)
        facts = self._line(fact) if every_period else [fact]
        if every_period and len(facts) < 2:
            raise UnsuitableError
        for tags in [self.package.tags(each) for each in facts]:
            # A number that is printed twice is as often wrong in one place as in both.
            for tag in tags if every_period or self.dice.random() < 0.5 else tags[:1]:
                tag.text = f"{change(Decimal(tag.text)):f}"
        return {"concept": fact.concept} if every_period else truth(fact, value=str(fact.value))

    def swapped_periods(self):
        fact = self.dice.choice(self.parts)
        other = self.dice.choice(some([f for f in self._line(fact) if f.value != fact.value]))
        for tags, context in [
            (self.package.tags(one), self.package.contexts(two)[0])
            for one, two in ((fact, other), (other, fact))
        ]:
            for tag in tags:
                tag.set("contextRef", context)
        return {"concept": fact.concept}

    def wrong_period(self):
        fact = self.dice.choice(self.parts)
        periods = [f.period for f in self._line(self.total) if f.period != fact.period]
        return self._move(fact, fact._replace(period=self.dice.choice(some(periods))))

    def wrong_member(self):
        fact = self.dice.choice(self.parts)
        columns = {
            other.dimensions
            for line in (self.total, *self.parts)
            for other in self.env.breakdown(line)
            if len(other.dimensions) <= max(1, len(fact.dimensions))
        }
        column = self.dice.choice(some(sorted(columns - {fact.dimensions})))
        place = fact._replace(dimensions=column)
        if column and not any(cube.holds(place) for cube in self.env.cubes):
            raise UnsuitableError
        return self._move(fact, place)

    def missing_child(self):
        arc = self.dice.choice(self._children(self.total.concept))
        remove(self.package.arc(arc))
        return {"concept": arc.target}

    def wrong_weight(self):
        arc = self.dice.choice(self._children(self.total.concept))
        self.package.arc(arc).set("weight", str(-arc.weight))
        return {"concept": arc.target}

    def double_count(self):
        upper = self.dice.choice(self._children(self.total.concept))
        lower = self.dice.choice(self._children(upper.target))
        above, below = self.package.arc(upper), self.package.arc(lower)
        if above.getparent() is not below.getparent():
            raise UnsuitableError
        again = copy.deepcopy(above)
        again.attrib.pop("id", None)
        again.set(f"{XLINK}to", below.get(f"{XLINK}to"))
        again.set("weight", str(upper.weight * lower.weight))
        again.set("order", "99")
        above.addnext(again)
        return {"concept": lower.target}

    def unlisted_member(self):
        member = self._member(self.dice.choice(self.parts))
        arcs = self.env.graph.parents(DOMAIN_MEMBER, member, self.case.statement)
        remove(self.package.arc(some(arcs)[0]))
        return {"concept": member}

    def untagged_member(self):
        fact = self.dice.choice(self.parts)
        member = self._member(fact)
        for tag in self.package.tags(fact):
            remove(tag)
        return {"concept": member}

    def _line(self, fact):
        same = self.env.numbers_of(fact.concept)
        return [f for f in same if f.value and (f.dimensions, f.unit) == fact[3:5]]

    def _move(self, fact, place):
        context = self.package.contexts(place)[0]
        for tag in self.package.tags(fact):
            tag.set("contextRef", context)
        return truth(place)

    def _children(self, concept):
        arcs = self.env.graph.children(CALCULATION, concept, self.case.statement)
        valued = (a for a in arcs if any(f.value for f in self.env.aligned(self.total, a.target)))
        return some(list(valued))

    def _member(self, fact):
        own = [member for axis, member in fact.dimensions if self.total.member(axis) != member]
        return some(own)[0]


def truth(fact, **more):
    where = {"period": str(fact.period), "dimensions": dict(fact.dimensions)}
    return {"concept": fact.concept, **where, **more}


def remove(tag):
    tag.getparent().remove(tag)


def sign(dice, fact):
    return lambda value: -value


def scale(dice, fact):
    power = dice.choice([3, 6, *([-3] if not fact.value % 1000 else [])])
    return lambda value: value.scaleb(power)


def retyped(edit, dice, fact):
    """A slip in the digits that the statement prints."""
    place = -int(fact.decimals) if fact.decimals < 0 else 0
    printed = abs(fact.value).scaleb(-place)
    if printed % 1 or printed < 10:
        raise UnsuitableError
    digits = list(str(int(printed)))
    edit(dice, digits)
    return lambda value: Decimal("".join(digits)).scaleb(place).copy_sign(value)


def transpose(dice, digits):
    n = dice.choice(some([n for n in range(len(digits) - 1) if digits[n] != digits[n + 1]]))
    digits[n], digits[n + 1] = digits[n + 1], digits[n]


def mistype(dice, digits):
    n = dice.randrange(len(digits))
    digits[n] = dice.choice("0123456789".replace(digits[n], ""))


# Each error: the kinds of sum that it needs, the kind of cause that is right, and its maker.
ANY = {"calculation", "dimension"}
ERRORS = {
    "sign": (ANY, "sign", lambda site: site.value(sign)),
    "sign, every period": (ANY, "sign", lambda site: site.value(sign, every_period=True)),
    "scale": (ANY, "scale", lambda site: site.value(scale)),
    "scale, every period": (ANY, "scale", lambda site: site.value(scale, every_period=True)),
    "transposed digits": (ANY, "transposition", lambda s: s.value(partial(retyped, transpose))),
    "mistyped digit": (ANY, "digit", lambda site: site.value(partial(retyped, mistype))),
    "wrong period": (ANY, "period", Site.wrong_period),
    "swapped periods": (ANY, "period", Site.swapped_periods),
    "wrong member": (ANY, "member", Site.wrong_member),
    "missing child": ({"calculation"}, "missing_child", Site.missing_child),
    "child counted twice": ({"calculation"}, "double_count", Site.double_count),
    "wrong weight": ({"calculation"}, "weight", Site.wrong_weight),
    "member not in the table": ({"members"}, "missing_member", Site.unlisted_member),
    "member not tagged": ({"members"}, "missing_member", Site.untagged_member),
}


@cache
def passing_sums(path):
    env = load(path, offline=True)
    checks = [
        c for rule in select_rules("0117,0118,0126") for c in sweep(env, rule).checks.values()
    ]
    return env, [check for check in checks if check.outcome == "consistent" and check.relation]


def shape(relation):
    """A calculation adds up members too, for a line that has no value of its own."""
    has_members = any(fact.dimensions != relation.total.dimensions for _, fact in relation.terms)
    return {relation.basis, *(["members"] if has_members else [])}


def plant(paths, out, name, wanted, seed):
    """Every filing that has a suitable sum is as likely as another, and no error is made twice."""
    bases, kind, make = ERRORS[name]
    dice, made = random.Random(f"{seed} {name}"), set()
    sums = {p: [c for c in passing_sums(p)[1] if bases & shape(c.relation)] for p in paths}
    suitable = [path for path in paths if sums[path]]
    for _ in range(wanted * ATTEMPTS if suitable else 0):
        path = dice.choice(suitable)
        try:
            site = Site(path, passing_sums(path)[0], dice.choice(sums[path]), dice)
            cause = make(site)
        except UnsuitableError:
            continue
        if (key := (path, str(cause))) not in made:
            made.add(key)
            file = f"{path.stem}.{'-'.join(name.replace(',', '').split())}.{len(made)}.zip"
            site.package.save(out / file)
            yield {"error": name, "file": file, "original": path.name, "kind": kind, **cause}
        if len(made) == wanted:
            return


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("filings", type=Path, help="a folder of zips, named TICKER-....zip")
    parser.add_argument("out", type=Path)
    parser.add_argument("--filers", choices=["held-out", "tuning"], default="held-out")
    parser.add_argument("--each", type=int, default=60, help="errors of each kind, at most")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    held_out = args.filers == "held-out"
    paths = [path for path in sorted(args.filings.glob("*.zip")) if is_held_out(path) == held_out]
    args.out.mkdir(parents=True, exist_ok=True)
    errors = [e for name in ERRORS for e in plant(paths, args.out, name, args.each, args.seed)]
    (args.out / "errors.json").write_text(json.dumps(errors, indent=1) + "\n")
    print(f"{len(errors)} errors in copies of {len({e['original'] for e in errors})} filings")


if __name__ == "__main__":
    main()
