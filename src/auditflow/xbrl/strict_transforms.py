"""The SEC's transforms for validation: they refuse the spellings that EDGAR's do."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import cache, partial

from auditflow.xbrl import places
from auditflow.xbrl.transforms import TRANSFORMS

_INC = (
    r"chicago stock exchange|cboe ((byx|bzx|c2|edga|edgx) )?exchange|nasdaq bx|nyse (arca|national)"
)
_LLC = (
    r"(box|investors|miami international securities|new york stock) exchange|miax pearl"
    r"|nyse american|nasdaq (gemx|ise|mrx|(stock|global|global select) market)"
)
_EXCHANGES = rf"(the )?(({_INC})(,? inc\.?)?|({_LLC})(,? llc)?|nyse|nasdaq)|nasdaq phlx(,? llc)?"
# The long forms that EDGAR knows. It takes no other, such as "The Netherlands".
_LONG_FORMS = (
    r"(the )?(republic of (argentina|colombia|(the )?marshall islands|moldova|north macedonia"
    r"|south africa)|federative republic of bra[sz]il|peoples republic of china|holy see"
    r"|kingdom of (denmark|spain)|islamic republic of iran|state of (libya|palestine)"
    r"|(grand )?duchy of luxembourg|federated states of micronesia|united republic of tanzania"
    r"|falkland islands( \(malvinas\))?)|(islas )?malvinas( islands)?|democratic republic of congo"
    r"|saint helena, ascension, and tristan( da cunha)?|saint vincent and grenadines"
    r"|south georgia and south sandwich islands|taiwan province of china"
    r"|u\.?k\.?|u\.?s\.?a\.?|u\.?s\.? virgin islands"
)
_NO_COUNTRY = (
    r"brunei|canada \(federal level\)|ivory coast|korea, republic of|laos|republic of china|russia"
    r"|united states virgin islands|us|vietnam"
)
# By transform: our table of names, those in it that EDGAR lacks, and those that EDGAR has besides.
_NAMES: dict[str, tuple[Callable[[], Mapping[str, str]], str, str]] = {
    "exchnameen": (dict, "", _EXCHANGES),
    "entityfilercategoryen": (dict, "", r"(large |non\W+)?accelerated filer"),
    "stateprovnameen": (
        places.states_and_provinces,
        r"washington, d\.c\.|.*virgin islands.*",
        r"virgin islands, u\.s\.",
    ),
    "countrynameen": (
        places.countries,
        rf"{_NO_COUNTRY}|cape verde|macedonia|swaziland|virgin islands, .*",
        _LONG_FORMS,
    ),
    "edgarprovcountryen": (
        places.edgar_places,
        rf"{_NO_COUNTRY}|eswatini",
        rf"{_LONG_FORMS}|(?!the |\w+ of )[a-z ]+ canada|(the )?republic of macedonia"
        r"|virgin islands british|virgin islands, u\.?s\.?",
    ),
}
_ACRONYMS = re.compile(
    r"\b(BOX|BX|BYX|BZX|EDG[AX]|GEMX|ISE|LLC|MIAX|MRX|NASDAQ|NYSE|PEARL|PHLX|UAE|UK|USA?)\b", re.I
)
_INNER_CAPITAL = re.compile(r"(?<=[^\W\d_])(?<!Mc)[A-Z]")


def _strictly(name: str, text: str) -> str:
    """EDGAR lets only a word's first letter be a capital, and trims no no-break space."""
    is_plain = name == "durwordsen" or text.strip() == text.strip(" \t\n\r")
    if not is_plain or _INNER_CAPITAL.search(_ACRONYMS.sub("", text)) or not _is_known(name, text):
        raise ValueError(f"EDGAR's {name} does not take {text!r}")
    return TRANSFORMS[name](text)


def _is_known(name: str, text: str) -> bool:
    if name == "numwordsen":  # only the tens take a hyphen, and only thousands and up a comma
        return not re.search(r"(?<!ty)-|(?<!and)(?<!ion),", text)
    if name not in _NAMES:
        return True
    return _spelling(text) in _listed(name) or bool(re.fullmatch(_NAMES[name][2], _spelling(text)))


@cache
def _listed(name: str) -> set[str]:
    table, lacking, _ = _NAMES[name]
    return {each for each in map(_spelling, table()) if not re.fullmatch(lacking, each)}


def _spelling(text: str) -> str:
    bare = re.sub(r"[\u0300-\u036f'\u2019]", "", unicodedata.normalize("NFD", text))
    return " ".join(bare.lower().split())


STRICT_TRANSFORMS: dict[str, Callable[[str], str]] = {
    name: partial(_strictly, name) for name in TRANSFORMS
}
