"""The SEC's inline transforms: what each reads, and what it refuses."""

import subprocess
import sys
from collections.abc import Callable

import pytest

from auditflow.xbrl import places
from auditflow.xbrl.transforms import TRANSFORMS

READS = {
    "duryear": {
        "10": "P10Y",
        "0": "P0Y",
        ".5": "P0Y6M",
        "4.1": "P4Y1M6D",
        "0.08": "P0Y29D",
        "-2.25": "-P2Y3M",
    },
    "durmonth": {"18": "P18M", "1.99": "P1M30D"},
    "durweek": {"52": "P364D", "0.5": "P3D"},
    "durday": {"90": "P90D", "0.25": "P0DT6H"},
    "durhour": {"48": "PT48H", "1.9": "PT1H", "-0.5": "PT0H"},
    "durwordsen": {
        "Five years": "P5Y",
        "thirty-six-month": "P36M",
        "2 years, one month and 10 days": "P2Y1M10D",
        "one hundred and twenty days": "P120D",
        "two years zero months": "P2Y",
        "no years": "P0D",
    },
    "numwordsen": {
        "No": "0",
        "nil": "0",
        "forty\N{EN DASH}two": "42",
        "twelve hundred": "1200",
        "nine hundred and ninety-nine thousand": "999000",
        "two billion, five million and six": "2005000006",
    },
    "numinf": {"unlimited": "INF"},
    "numneginf": {"no floor": "-INF"},
    "numnan": {"n/m": "NaN"},
    "datequarterend": {
        "Q1 2025": "2025-03-31",
        "second quarter of 2025": "2025-06-30",
        "2025, 3rd Quarter": "2025-09-30",
        "the last quarter of 2024": "2024-12-31",
    },
    "boolballotbox": {"☐": "false", "☑": "true", "☒": "true"},
    "yesnoballotbox": {"☐": "No", "☑": "Yes", "☒": "Yes"},
    "exchnameen": {
        "The Nasdaq Stock Market LLC": "NASDAQ",
        "New York Stock Exchange": "NYSE",
        "NYSE Arca, Inc.": "NYSEArca",
    },
    "stateprovnameen": {
        "DELAWARE": "DE",
        "New\N{NO-BREAK SPACE}Jersey": "NJ",
        "Commonwealth of Virginia": "VA",
        "Georgia": "GA",
        "Québec": "QC",
    },
    "countrynameen": {
        "U.S.A.": "US",
        "Georgia": "GE",
        "the Kingdom of the Netherlands": "NL",
        "Cote d\N{RIGHT SINGLE QUOTATION MARK}Ivoire": "CI",
        "People's Republic of China": "CN",
        "Republic of China": "TW",
        "Republic of the Congo": "CG",
        "Democratic Republic of the Congo": "CD",
    },
    "edgarprovcountryen": {"Cayman Islands": "E9", "Ontario": "A6", "Georgia": "2Q"},
    "entityfilercategoryen": {
        "Large accelerated filer": "Large Accelerated Filer",
        "accelerated filer": "Accelerated Filer",
        "Non\N{NON-BREAKING HYPHEN}Accelerated Filer": "Non-accelerated Filer",
    },
}

REFUSES = {
    "duryear": ["five", "1,000", "1e2", "NaN", "."],
    "durmonth": ["3 months"],
    "durweek": ["1_0"],
    "durday": ["--1"],
    "durhour": ["1:30"],
    "durwordsen": [
        "years",
        "five",
        "1.5 years",
        "-5 years",
        "two weeks",
        "six months two years",
        "one year or so",
        "and one day",
    ],
    "numwordsen": [
        "5",
        "-five",
        "hundred",
        "one two",
        "twenty ten",
        "one hundred and",
        "one thousand two thousand",
        "zero million",
        "two-thirds",
    ],
    "datequarterend": ["2025", "Q5 2025", "Q1 25", "Q1 and Q2 2025"],
    "boolballotbox": ["x", "☐☒"],
    "yesnoballotbox": ["Yes"],
    "exchnameen": ["London Stock Exchange"],
    "stateprovnameen": ["France", "Carolina"],
    "countrynameen": ["Korea", "Ontario", "Unknown"],
    "edgarprovcountryen": ["Delaware", "Nunavut"],
    "entityfilercategoryen": ["Smaller reporting company"],
}


def test_every_transform_has_examples() -> None:
    assert READS.keys() == TRANSFORMS.keys()


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [(name, text, value) for name, cases in READS.items() for text, value in cases.items()],
)
def test_reads(name: str, text: str, value: str) -> None:
    assert TRANSFORMS[name](text) == value
    assert TRANSFORMS[name](f"\n {text}\N{NO-BREAK SPACE}") == value


@pytest.mark.parametrize(
    ("name", "text"), [(name, text) for name, texts in REFUSES.items() for text in ["", *texts]]
)
def test_refuses_and_quotes_the_text(name: str, text: str) -> None:
    with pytest.raises(ValueError, match="is not") as refusal:
        TRANSFORMS[name](text)
    assert repr(text) in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("countrynameen", places.countries),
        ("stateprovnameen", places.states_and_provinces),
        ("edgarprovcountryen", places.edgar_places),
        ("exchnameen", places.exchanges),
    ],
)
def test_no_name_hides_another(name: str, table: Callable[[], dict[str, str]]) -> None:
    assert {text: TRANSFORMS[name](text) for text in table()} == table()


def test_importing_does_not_load_arelle() -> None:
    code = "import sys, auditflow.xbrl.transforms; sys.exit('arelle' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
