"""One company's filings over the years, and the SEC's company facts for them."""

import json
from pathlib import Path

from support.draft import Draft

POSITION = {"Cash": 4130, "InventoryNet": 2570, "OtherAssets": 1350}


class Company:
    def __init__(self, root: Path):
        self._root, self.folder = root, root / "filings"
        self._concepts = {}  # shared, so that the one taxonomy serves every filing

    def draft(self, end, name=None, form="10-K"):
        """With nothing but a cover."""
        draft = Draft(self._root, cover=False)
        draft.folder, draft.concepts = self.folder / (name or end), self._concepts
        period = f"{end[:4]}-01-01/{end}"
        draft.text("dei:DocumentType", form, period)
        draft.text("dei:DocumentPeriodEndDate", end, period)
        draft.text("dei:EntityCentralIndexKey", "0000000001", period)
        return draft

    def annual(self, year, name=None, form="10-K", last_year=POSITION, total=None):
        """A balance sheet that is the same each year, unless its comparatives are given."""
        draft = self.draft(f"{year}-12-31", name, form)
        draft.calculation("Position", "Assets", list(last_year))
        for concept, value in last_year.items():
            draft.fact(concept, POSITION.get(concept, 0), f"{year}-12-31")
            draft.fact(concept, value, f"{year - 1}-12-31")
        draft.fact("Assets", sum(POSITION.get(c, 0) for c in last_year), f"{year}-12-31")
        draft.fact("Assets", total or sum(last_year.values()), f"{year - 1}-12-31")
        return draft


def of_another_company(document: Path):
    document.write_text(document.read_text().replace(">0000000001<", ">0000000777<"))
    return document


def company_facts(*filings, cik=1):
    """Each filing is its form, the day it was filed, and its amounts by date and concept."""
    concepts = {}
    for form, filed, columns in filings:
        accession = f"0000000001-{filed[2:4]}-00{filed[5:7]}{filed[8:]}"
        for end, amounts in columns.items():
            for concept, value in amounts.items():
                row = {"end": end, "val": value, "accn": accession, "form": form, "filed": filed}
                concepts.setdefault(concept, {"units": {"USD": []}})["units"]["USD"].append(row)
    return json.dumps({"cik": cik, "entityName": "Test Co", "facts": {"us-gaap": concepts}})
