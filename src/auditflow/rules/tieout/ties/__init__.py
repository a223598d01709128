"""The kinds of tie, each a rule of the kit that cites indicators for its conditions."""

from decimal import localcontext
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from auditflow.environment import Environment
from auditflow.rules.kit import Rule
from auditflow.rules.kit.runner import RuleRunner
from auditflow.rules.sweep import by_case
from auditflow.xbrl.amounts import EXACT


@cache
def tie_rules() -> list[Rule]:
    return [import_module(f"{__name__}.{module.name}").RULE for module in iter_modules(__path__)]


def tested(env: Environment) -> dict[str, RuleRunner]:
    """Every kind is tested, whichever were chosen: each is evidence on the others' failures."""
    return env.remember("ties", lambda: {rule.number: _run(env, rule) for rule in tie_rules()})


def _run(env: Environment, rule: Rule) -> RuleRunner:
    with localcontext(EXACT):
        run = RuleRunner(env, rule).all()
    run.checks = list(by_case(run.checks).values())
    return run
