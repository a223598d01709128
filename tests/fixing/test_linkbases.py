"""Edits of relationships and concepts, in linkbases of their own and in a schema."""

import pytest
from support.edits import arc_edit, fact_of

from auditflow.audit import audit_environment, load
from auditflow.editing.editor import Editor
from auditflow.errors import EditError
from auditflow.results.edits import ConceptEdit
from auditflow.rules.catalog import select_rules
from auditflow.xbrl.values import CALCULATION, DOMAIN_MEMBER, PRESENTATION

INVENTORY, ASSETS = "us-gaap:InventoryNet", "us-gaap:Assets"


def written(folder, edits):
    """The filing as it reads afterwards, and the lines that came and went."""
    editor = Editor(load(folder, offline=True))
    came, went = [], []
    for name, data in editor.edited(edits).items():
        old, new = (each.decode().splitlines() for each in (editor.originals[name], data))
        came += [line for line in new if line not in old]
        went += [line for line in old if line not in new]
        (folder / name).write_bytes(data)
    return load(folder, offline=True), came, went


def invalid(env):
    return [
        finding.message for finding in audit_environment(env, select_rules("validity")).findings
    ]


def replacing(old, new):
    return ConceptEdit(kind="replace_concept", location=None, before=old, after=new)


def test_a_weight_keeps_its_places_in_a_linkbase_that_the_schema_holds(draft):
    draft.calculation("Balance", "Assets", {"Cash": "1.0", "Land": "1.0"})
    draft.fact("Cash", 5)
    [arc] = load(draft.write(), offline=True).graph.parents(CALCULATION, "us-gaap:Cash")
    _, [new], [old] = written(draft.folder, [arc_edit(arc, weight=-1)])
    assert new == old.replace('weight="1.0"', 'weight="-1.0"')


def test_a_child_moves_goes_and_comes_back(example):
    original = (example / "lamp-20250930_cal.xml").read_bytes()
    [arc] = load(example, offline=True).graph.parents(CALCULATION, INVENTORY)
    env, [new], [old] = written(example, [arc_edit(arc, source=ASSETS)])
    assert new == old.replace('from="us-gaap_AssetsCurrent"', 'from="us-gaap_Assets"')
    [moved] = env.graph.parents(CALCULATION, INVENTORY)
    assert written(example, [arc_edit(moved, "remove_arc")])[1:] == ([], [new])
    written(example, [arc_edit(arc, "add_arc")])
    assert (example / "lamp-20250930_cal.xml").read_bytes() == original


def test_new_relationships_get_their_locators_links_and_roles(example):
    env = load(example, offline=True)
    [arc] = env.graph.parents(CALCULATION, INVENTORY)
    [member] = env.graph.parents(DOMAIN_MEMBER, "us-gaap:ProductMember")
    cover = "http://lanterns.example/role/Cover"
    edits = [
        arc_edit(arc, "add_arc", role=cover),
        arc_edit(member, "add_arc", target=INVENTORY, order="2.5"),
    ]
    env, came, went = written(example, edits)
    assert [a.role for a in env.graph.parents(CALCULATION, INVENTORY)] == [arc.role, cover]
    assert [a.source for a in env.graph.parents(DOMAIN_MEMBER, INVENTORY)] == [member.source]
    assert (went, invalid(env)) == ([], [])
    assert any(f'roleURI="{cover}"' in line for line in came)


def test_a_negated_label_has_the_text_that_was_shown(example):
    env = load(example, offline=True)
    arc = env.graph.parents(PRESENTATION, ASSETS)[0]
    shown = env.label(ASSETS, arc.role)
    env, came, _ = written(example, [arc_edit(arc, preferred_label="negatedTotalLabel")])
    assert env.graph.parents(PRESENTATION, ASSETS)[0].preferred_label == "negatedTotalLabel"
    assert env.filing.dts.labels[ASSETS]["negatedTotalLabel"] == shown == "Total assets"
    assert any('negated-2009-12-16.xsd#negatedTotalLabel"' in line for line in came)
    assert invalid(env) == []


def test_a_new_line_gets_a_label(draft):
    draft.show("Balance", "Cash")
    draft.labels["Cash"] = "Cash & equivalents"
    draft.declare("OtherAssets")
    draft.fact("Cash", 5)
    [arc] = load(draft.write(), offline=True).graph.network(PRESENTATION)
    env, _, _ = written(draft.folder, [arc_edit(arc, "add_arc", target="us-gaap:OtherAssets")])
    assert env.filing.dts.labels["us-gaap:OtherAssets"] == {"label": "Other Assets"}


@pytest.mark.parametrize("inline", [True, False])
def test_a_concept_is_replaced_in_every_tag_context_and_locator(draft, inline):
    names = {"ex:Money": "Cash", "ex:OldAxis": "srt:NewAxis", "ex:OldMember": "NewMember"}
    draft.cube("Balance", ["ex:Money"], {"ex:OldAxis": ["ex:OldMember"]})
    draft.fact("ex:Money", 5, dims={"ex:OldAxis": "ex:OldMember"})
    draft.labels |= {"ex:Money": "Money", "ex:OldMember": "Old", "NewMember": "New"}
    edits = [replacing(old, draft.declare(new)) for old, new in names.items()]
    draft.write(inline)
    env, _, _ = written(draft.folder, edits)
    assert fact_of(env, "Cash").dimensions == (("srt:NewAxis", "us-gaap:NewMember"),)
    assert not names.keys() & {end for arc in env.graph.arcs for end in (arc.source, arc.target)}
    assert env.filing.dts.labels == {
        "us-gaap:Cash": {"label": "Money"},
        "us-gaap:NewMember": {"label": "New"},
    }


def test_what_cannot_be_written_says_why(example):
    env = load(example, offline=True)
    [arc] = env.graph.parents(CALCULATION, INVENTORY)
    for edit, reason in (
        (arc_edit(arc._replace(source=ASSETS), "remove_arc"), "not the filer's"),
        (arc_edit(arc, "add_arc", target="us-gaap:Nothing"), "is in no schema"),
        (arc_edit(arc, "add_arc", role="http://example.com/none"), "does not declare the role"),
        (replacing("us-gaap:ProductMember", "us-gaap:ServiceMember"), "would become equal"),
    ):
        with pytest.raises(EditError, match=reason):
            Editor(env).edited([edit])
