"""What is said of a sign-off. It is never named without what was open or unchecked."""

from collections.abc import Iterator, Sequence

from auditflow.report import phrases
from auditflow.report.phrases import count
from auditflow.report.spreadsheets import Sheet
from auditflow.results.nothing_checked import is_nothing_checked
from auditflow.results.sign_off import Scope, SignOff

OTHER_AUDITS = (
    "It rests on other audits of this draft too, so its counts may differ from those shown here."
)
_VOUCHED = {"account": "signed in", "proxy": "company sign-on", None: "name typed, not verified"}


def reservations(scope: Scope) -> list[str]:
    """In a few words each. Without any, nothing was found and the check was full."""
    found = [f"{count(scope.open, 'finding')} open"] if scope.open else []
    found += [f"{scope.waived:,} waived"] if scope.waived else []
    if is_nothing_checked(scope.checks, scope.numbers):
        return [*found, "no number checked" if scope.checks else "nothing checked"]
    if scope.rules_not_run or scope.incomplete_rules or scope.undecided:
        found.append("not fully checked")
    if scope.numbers is None or 2 * scope.tied < scope.numbers:
        found.append(phrases.tied_share(scope.tied, scope.numbers))
    return found


def heading(made: SignOff) -> str:
    if not made.valid:
        return "Sign-off void"
    reserved = reservations(made.scope)
    return f"Signed off: {', '.join(reserved)}" if reserved else "Signed off"


def kind(made: SignOff) -> str:
    """Its colour, as an outcome's."""
    if not made.valid:
        return "failed"
    return "undecided" if reservations(made.scope) else "passed"


def signer(made: SignOff) -> str:
    return f"{made.by} ({_VOUCHED[made.identity]})"


def when(made: SignOff) -> str:
    return f"{made.at:%Y-%m-%d %H:%M} UTC"


def of_findings(scope: Scope) -> str:
    total = scope.open + scope.waived
    parts = {
        "open with no decision": scope.open - scope.confirmed - scope.false_positives,
        "open and confirmed": scope.confirmed,
        "called a false positive but not waived": scope.false_positives,
        "waived": scope.waived,
    }
    listed = ", ".join(f"{number:,} {name}" for name, number in parts.items() if number)
    said = [f"{count(total, 'finding')}: {listed}." if total else "No findings."]
    said += [f"{count(scope.undecided, 'check')} undecided."] if scope.undecided else []
    said += [f"{count(scope.observations, 'observation')}."] if scope.observations else []
    return " ".join(said)


def of_coverage(scope: Scope) -> str:
    rules = f"{scope.rules:,} of {count(scope.rules + scope.rules_not_run, 'rule')} run"
    partly = f", {scope.incomplete_rules:,} of them not fully" if scope.incomplete_rules else ""
    numbers = scope.numbers
    tied = phrases.NO_TIE_OUT if numbers is None else phrases.tied_of(scope.tied, numbers)
    return f"{rules}{partly}; {count(scope.checks, 'check')} made. {tied}"


def sheets(sign_offs: Sequence[SignOff]) -> Iterator[Sheet]:
    """One, if the draft was ever signed."""
    header = ("status", "signed_by", "signed_at", "note", "findings", "coverage", "remarks")
    rows = [
        (
            *(heading(made), signer(made), when(made), made.note),
            *(of_findings(made.scope), of_coverage(made.scope)),
            OTHER_AUDITS if made.is_of_other_audits else " ".join(made.changes),
            made.sha256,
        )
        for made in sign_offs
    ]
    if rows:
        yield Sheet("Sign-off", (*header, "sha256"), rows)
