"""What differs from one year's taxonomy to another's."""

import shutil

import pytest

import auditflow

GROSS, TYPES = "PropertyPlantAndEquipmentGross", "PropertyPlantAndEquipmentByTypeAxis"
EQUIVALENT = "http://www.xbrl.org/2023/arcrole/concept-dimensional-equivalent"
META_2023 = (
    "raw.githubusercontent.com/xbrlus/xule/main/unitTests/output/meta/Meta-2023/"
    "us-gaap-metaModel-entire-2023.xsd"
)


def with_unequal_land(draft, year):
    """A filing of that year that rule 0182 would fail, and no meta model at FASB's address."""
    for target in (GROSS, TYPES, "LandMember"):
        draft.arc(EQUIVALENT, "Meta", "Land", target, standard=True)
    draft.fact("Land", 500)
    draft.fact(GROSS, 100, dims={TYPES: "LandMember"})
    filing, root = draft.write(), draft.folder.parent
    for file in [path for path in root.rglob("*.x*") if path.is_file()]:
        target = root / str(file.relative_to(root)).replace("2025", str(year))
        if "metaModel" in file.name:
            target = draft.taxonomy / "https" / META_2023
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(file.read_text().replace("2025", str(year)))
    return filing


def test_0182_takes_the_meta_model_of_2023_from_where_the_dqc_does(draft, server):
    [finding] = auditflow.audit(with_unequal_land(draft, 2023), rules="0182").findings
    assert (finding.reported, finding.expected) == (500, 100)


def test_0182_is_undecided_for_2023_without_it(draft, server):
    filing = with_unequal_land(draft, 2023)
    shutil.rmtree(draft.taxonomy / "https/raw.githubusercontent.com/xbrlus")
    [rule] = auditflow.audit(filing, rules="0182").rules
    assert (rule.status, rule.missing_files) == ("undecided", [f"https://{META_2023}"])


@pytest.mark.parametrize("name", ["nvda-fy-2021", "wk-q1-2022", "aapl-fy-2022-inline"])
def test_0182_does_not_apply_before_2023(shared, name):
    result = auditflow.audit(shared / f"filings/reading/{name}.zip", rules="0182", offline=True)
    assert (result.rules[0].status, result.exit_status) == ("not_applicable", 0)
