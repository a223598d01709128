import pytest
from support.draft import BEFORE, NOW

NUMBERS = {
    "Cash": (412_733, 388_120),
    "Receivables": (96_541, 104_377),
    "Allowance": (3_218, 2_907),
    "Inventory": (250_869, 231_445),
    "AssetsCurrent": (756_925, 721_035),
    "Plant": (1_804_112, 1_750_903),
    "Goodwill": (77_350, 79_016),
    "Assets": (2_638_387, 2_550_954),
}
CURRENT = {"Cash": 1, "Receivables": 1, "Allowance": -1, "Inventory": 1}
ASSETS = {"AssetsCurrent": 1, "Plant": 1, "Goodwill": 1}


@pytest.fixture
def sheet(draft):
    """Writes a balance sheet of two years that foots, but for what is passed.

    A number is this year's value, a pair is both years', and None leaves a fact out.
    """

    def write(current=CURRENT, assets=ASSETS, **wrong):
        draft.show("Balance", *NUMBERS)
        draft.calculation("Balance", "AssetsCurrent", current)
        draft.calculation("Balance", "Assets", assets)
        for line, right in NUMBERS.items():
            given = wrong.get(line, right)
            values = given if isinstance(given, tuple) else (given, right[1])
            for value, period in zip(values, (NOW, BEFORE), strict=True):
                if value is not None:
                    draft.fact(line, value, period)
        return draft

    return write
