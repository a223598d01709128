"""What an official validator reported, as the checks of a rule that stands for it."""

from collections.abc import Iterator
from functools import partial

from auditflow.environment import Environment
from auditflow.errors import TaxonomyError, UndecidedError
from auditflow.rules.kit import Family, Rule
from auditflow.rules.model import Assertion, Check
from auditflow.rules.validity.checks import check_of
from auditflow.xbrl.messages import ValidatorName

OFFICIAL = Family("validator", is_validator=True)
AUTHORS: dict[ValidatorName, str] = {"edgar": "The SEC's validator", "xule": "XULE"}


def _sweep(name: ValidatorName, env: Environment) -> Iterator[Check]:
    number = RULES[name].number
    if (run := env.filing.validator_runs.get(name)) is None:
        raise UndecidedError(f"it was not run; pass --validator {name}")
    yield from (check_of(env, number, message, AUTHORS[name]) for message in run.messages)
    if run.failures:
        others = len(run.failures) - 1
        reason = run.failures[0] + (f" (and {others:,} more failures)" if others else "")
        raise TaxonomyError(reason, run.missing_file)
    if not run.messages:
        yield Assertion(number, number).check("consistent", None)


RULES: dict[ValidatorName, Rule] = {
    "edgar": Rule(
        "VALIDATOR-EDGAR",
        "The SEC's validator",
        "The filing must pass the SEC's own Arelle plug-in: the EDGAR Filer Manual, and the DQC "
        "rules that EDGAR applies. EDGAR refuses a filing for an error, and not for a warning.",
        sweep=partial(_sweep, "edgar"),
        idle="--validator edgar is not given",
        family=OFFICIAL,
    ),
    "xule": Rule(
        "VALIDATOR-XULE",
        "The XULE rule set",
        "The filing must pass a XULE rule set: the DQC's for its taxonomy, or a team's own.",
        sweep=partial(_sweep, "xule"),
        idle="--validator xule is not given",
        family=OFFICIAL,
    ),
}
