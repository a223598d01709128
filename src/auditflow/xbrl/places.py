"""The names of countries, states, provinces and exchanges, with the codes that filings use."""

import tomllib
from importlib.resources import files


def countries() -> dict[str, str]:
    """ISO 3166-1 codes by name."""
    return _read("countries", codes=2)


def states_and_provinces() -> dict[str, str]:
    """Postal codes of US states and territories and of Canadian provinces, by name."""
    return _read("states") | _read("provinces", codes=2)


def edgar_places() -> dict[str, str]:
    """EDGAR's own codes for countries and Canadian provinces, by name."""
    provinces = _read("provinces", codes=2, column=1)
    in_full = {f"{name}, Canada": code for name, code in provinces.items()}
    return _read("countries", codes=2, column=1) | provinces | in_full


def exchanges() -> dict[str, str]:
    """EDGAR's codes for national securities exchanges, by name."""
    return _read("exchanges")


def _read(table: str, codes: int = 1, column: int = 0) -> dict[str, str]:
    text = tomllib.loads((files(__package__) / "places.toml").read_text("utf-8"))[table]
    rows = (line.split(maxsplit=codes) for line in text.splitlines())
    return {
        name: row[column] for row in rows if row[column] != "--" for name in row[-1].split("; ")
    }
