import shutil

import pytest
from support.packing import rewritten

from auditflow.audit import EXAMPLE

USED_ON = "<link:usedOn>link:calculationLink</link:usedOn>"
ROLE_REF = (
    '<link:roleRef xlink:type="simple" xlink:href="ex.xsd#r0" '
    'roleURI="http://example.com/role/Balance"/>'
)


@pytest.fixture
def example(tmp_path, monkeypatch):
    """A copy of the packaged filing: it has swapped digits, a wrong sign and a missing child."""
    monkeypatch.setenv("AUDITFLOW_TAXONOMY_DIR", str(EXAMPLE.parent / "taxonomy"))
    return shutil.copytree(EXAMPLE, tmp_path / "lamp")


@pytest.fixture
def sheet(draft):
    """A balance sheet of two years that foots, but for this year's values that are passed.

    A line that it does not have is added, in no sum.
    """
    right = {
        "Cash": (412_733, 388_120),
        "Land": (96_541, 104_377),
        "Goodwill": (77_350, 79_016),
        "Assets": (586_624, 571_513),
    }

    def write(**wrong):
        draft.facts = [fact for fact in draft.facts if "unitRef" not in fact[3]]
        draft.calculation("Balance", "Assets", list(right)[:3])
        for line, (now, before) in right.items():
            draft.fact(line, wrong.get(line, now))
            draft.fact(line, before, "2024-12-31")
        for line in sorted(wrong.keys() - right.keys()):
            draft.fact(line, wrong[line])
        page = draft.write(inline=True)
        # A draft leaves these out, and `fix` validates.
        schema = rewritten(
            draft.folder / "ex.xsd", "</link:roleType>", f"{USED_ON}</link:roleType>"
        )
        rewritten(schema, "<link:linkbase>", f"<link:linkbase>{ROLE_REF}")
        return rewritten(page, "<div><ix:header>", '<div style="display:none"><ix:header>')

    return write
