"""A fixture for several companies, reports and drafts."""

import itertools

import pytest

from support.draft import NOW, Draft


@pytest.fixture
def filing(tmp_path, monkeypatch):
    """Makes drafts. Goodwill below zero breaks 0015, and assets other than 1,000 break 0126."""
    numbers = itertools.count()

    def filing(goodwill=-5, assets=1500, name="Test Co", cik="0000000001", form="10-K", end=NOW):
        draft = Draft(tmp_path / f"draft-{next(numbers)}", cover=False)
        monkeypatch.setenv("AUDITFLOW_TAXONOMY_DIR", str(draft.taxonomy))
        year = f"{end[:4]}-01-01/{end}"
        draft.text("dei:DocumentType", form, year)
        draft.text("dei:DocumentPeriodEndDate", end, year)
        draft.text("dei:EntityRegistrantName", name, year)
        draft.text("dei:EntityCentralIndexKey", cik, year)
        draft.calculation("BalanceSheet", "Assets", ["Cash", "Land"])
        for concept, value in (("Cash", 400), ("Land", 600), ("Assets", assets)):
            draft.fact(concept, value, end)
        draft.fact("Goodwill", goodwill, end, decimals="INF")
        return draft

    return filing
