"""The loader's shortcuts, against Arelle as it comes, on the whole of each taxonomy."""

import gc
from collections import Counter
from datetime import timedelta
from decimal import Decimal

import pytest
from arelle import Cntlr, FileSource, XbrlConst, XmlValidateSchema
from arelle.ModelValue import qname
from support.needs import SHARED

from auditflow.audit import load
from auditflow.xbrl import transforms
from auditflow.xbrl.submission import read_submission
from auditflow.xbrl.values import INF, Period

FILINGS = sorted((SHARED / "filings").rglob("*.zip"))
NETWORKS = ("presentationLink", "calculationLink", "definitionLink")


@pytest.fixture
def plain_arelle(tmp_path, monkeypatch):
    """Loads a filing's documents with a controller of its own."""
    controller = Cntlr.Cntlr(logFileName="logToBuffer", disable_persistent_config=True)
    controller.webCache.workOffline = True
    controller.modelManager.customTransforms = {
        qname(transforms.NAMESPACE, name): each for name, each in transforms.TRANSFORMS.items()
    }
    # It still validates the instance. To validate the schemas too would take most of the time.
    monkeypatch.setattr(XmlValidateSchema, "validate", lambda *arguments: None)

    def load_model(path, taxonomies):
        submission, folder = read_submission(path), tmp_path / "plain"
        for name, data in submission.documents.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        controller.webCache.cacheDir = str(taxonomies)
        (entry,) = (str(folder / name) for name in submission.entries)
        return controller.modelManager.load(FileSource.FileSource(entry, controller))

    gc.disable()  # which halves the time
    yield load_model
    controller.modelManager.close()
    controller.close()
    gc.enable()


def short(uri):
    return uri and uri.rpartition("/")[2]


def their_arcs(model, name):
    networks = {
        (arcrole, role)
        for arcrole, role, link, _ in model.baseSets
        if role and link is not None and link.localName in NETWORKS
    }
    return Counter(
        (
            *(short(arcrole), role, name(r.fromModelObject.qname), name(r.toModelObject.qname)),
            *(r.orderDecimal, r.weightDecimal or 1, short(r.preferredLabel), r.targetRole),
            *(r.isClosed, r.isUsable, r.priority, short(r.modelDocument.uri), r.sourceline),
        )
        for arcrole, role in networks
        for r in model.relationshipSet(arcrole, role).modelRelationships
    )


def their_concept(concept, name):
    kind = "table" if concept.isHypercubeItem else "item"
    if concept.isDimensionItem:
        kind = "typed-axis" if concept.isTypedDimension else "axis"
    types, derived = [], concept.type
    while derived is not None and not isinstance(derived, list):
        types += [derived.name] if derived.name else []
        derived = derived.typeDerivedFrom
    flags = concept.isAbstract, concept.modelDocument.uri.startswith("http")
    return name(concept.qname), kind, tuple(types), concept.periodType, concept.balance, *flags


def their_fact(fact, name):
    context = fact.context
    period = Period(
        context.startDatetime.date() if context.isStartEndPeriod else None,
        None if context.isForeverPeriod else context.endDatetime.date() - timedelta(1),
    )
    members = {
        name(axis): name(value.memberQname) if value.isExplicit else value.stringValue.strip()
        for axis, value in context.qnameDims.items()
    }
    unit, value, decimals = None, None, INF
    if fact.isNumeric:
        sides = (sorted(measure.localName for measure in side) for side in fact.unit.measures)
        unit = "/".join("*".join(side) for side in sides if side)
        if not fact.isNil:
            value, decimals = Decimal(str(fact.xValue)), float(fact.decimals)
    aspects = period, tuple(sorted(members.items())), unit, context.entityIdentifier[1]
    return name(fact.qname), *aspects, value, decimals, fact.isNil


def their_labels(model, name):
    labels = {}
    for link in model.relationshipSet(XbrlConst.conceptLabel).modelRelationships:
        if text := " ".join(link.toModelObject.textValue.split()):
            key = name(link.fromModelObject.qname), short(link.toModelObject.role)
            labels.setdefault(key, set()).add(text)
    return labels


def assert_same(filing, model):
    dts = filing.dts

    def name(qname):
        return f"{dts.prefixes[qname.namespaceURI]}:{qname.localName}"

    arcs = Counter((*arc[:-2], short(arc.file), arc.line) for arc in dts.graph.arcs)
    assert arcs == their_arcs(model, name)

    facts = Counter((*fact[1:8], fact.is_nil) for fact in filing.facts)
    assert facts == Counter(their_fact(f, name) for f in model.factsInInstance if f.isItem)

    items = (concept for concept in model.qnameConcepts.values() if concept.isItem)
    declared = {name(c.qname): c for c in items if c.qname.namespaceURI in dts.prefixes}
    assert dts.concepts == {each: their_concept(declared[each], name) for each in dts.concepts}

    labels = {(c, role): text for c, texts in dts.labels.items() for role, text in texts.items()}
    theirs = their_labels(model, name)
    labels = {key: text for key, text in labels.items() if text}
    assert labels.keys() == theirs.keys()
    assert [key for key, text in labels.items() if text not in theirs[key]] == []

    used = {arc.role for arc in dts.graph.arcs} & model.roleTypes.keys()
    assert {r: dts.roles[r] for r in used} == {r: model.roleTypes[r][0].definition for r in used}


@pytest.mark.parametrize("path", FILINGS, ids=lambda path: path.stem)
def test_a_real_filing_is_read_as_plain_arelle_reads_it(shared, mirror, plain_arelle, path):
    assert_same(load(path, offline=True).filing, plain_arelle(path, mirror))


PROHIBITED = {"use": "prohibited"}


@pytest.mark.parametrize(
    ("arcs", "left"),
    [
        ([{}, {}], 1),
        ([{}, {"order": "9.0", "weight": "1.0"}], 1),
        ([{}, {"order": 8}], 2),
        ([{}, {"weight": -1}], 2),
        ([{}, PROHIBITED], 0),
        ([PROHIBITED, {}], 0),
        ([{}, PROHIBITED | {"order": 8}], 1),
        ([{"priority": 2}, PROHIBITED | {"priority": 1}], 1),
        ([{}, PROHIBITED | {"priority": 1}, {"priority": 2}], 1),
        ([{"priority": 2}, PROHIBITED | {"priority": 3}, {}], 0),
        ([{"xlink:title": "A title"}, PROHIBITED], 0),
        ([{"xbrldt:closed": "true"}, PROHIBITED], 1),
        ([{"xbrldt:closed": "true"}, PROHIBITED | {"xbrldt:closed": "1"}], 0),
    ],
)
def test_equivalent_arcs_override_each_other_as_in_plain_arelle(draft, plain_arelle, arcs, left):
    draft.fact("Assets", 60)
    for values in arcs:
        values = {"order": 9, "weight": 1} | values
        draft.arc(XbrlConst.summationItem, "Balance", "Assets", "Land", **values)
    filing = load(path := draft.write(), offline=True).filing
    assert len(filing.dts.graph.arcs) == left
    assert_same(filing, plain_arelle(path, draft.taxonomy))
