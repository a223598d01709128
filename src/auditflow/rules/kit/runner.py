"""Running a rule's assertions: their forms and years, missing data, and crashes."""

import os
import traceback
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple, get_args

from auditflow.environment import Environment
from auditflow.errors import AuditError, TaxonomyError, UndecidedError, describe
from auditflow.rules.kit.checks import make_check
from auditflow.rules.kit.conditions import Condition
from auditflow.rules.kit.forms import Forms
from auditflow.rules.kit.rule import DeclaredAssertion, Rule
from auditflow.rules.model import Check, Outcome
from auditflow.xbrl.values import Fact


class PluginError(AuditError):
    """An installed plug-in is broken. Going on without it would leave its rule unchecked."""

    def __init__(self, source: str, fault: str) -> None:
        super().__init__(source, fault)

    def __str__(self) -> str:
        return "the plug-in {} cannot be used: {}; mend or uninstall it".format(*self.args)


class Obstacle(NamedTuple):
    reason: str
    url: str | None = None  # of a published file that would remove it


class RuleRunner:
    """The checks that a rule made, and the first thing that kept it from making more."""

    def __init__(self, env: Environment, rule: Rule) -> None:
        self._env, self._rule = env, rule
        self.checks: list[Check] = []
        self.obstacle: Obstacle | None = None

    def all(self) -> "RuleRunner":
        if sweep := self._rule.sweep:
            self._attempt(lambda: self._take(sweep(self._env)))
        for assertion in self._rule.assertions:
            if assertion.applies_in(self._env.taxonomy.year):
                self._attempt(partial(self._assert, assertion))
        return self

    def on(self, fact: Fact) -> "RuleRunner":
        """The rule's test on one fact, if it has one."""
        if examine := self._rule.examine:
            self._attempt(lambda: self._take(examine(self._env, fact)))
        for request in self._rule.requests:
            self._attempt(partial(self._test, request, fact))
        return self

    def _assert(self, assertion: DeclaredAssertion) -> None:
        env, forms = self._env, assertion.forms
        if forms and env.form and not (forms.admits(env.form) or forms.reason):
            return

        if assertion.each is None:
            self._test(assertion)
        else:
            for subject in assertion.each(env):
                self._attempt(partial(self._test, assertion, subject))

    def _test(self, assertion: DeclaredAssertion, *subject: object) -> None:
        made = assertion.test(self._env, *subject)
        self._take(
            self._on_form(assertion.forms, made) if assertion.forms else made, assertion.number
        )

    def _on_form(
        self, forms: Forms, made: Iterable[Check | Condition]
    ) -> Iterator[Check | Condition]:
        form = self._env.form
        for item in made:
            if forms.must_be_known and not form:
                raise UndecidedError("the filing has no dei:DocumentType to give its form")
            if forms.reason and not forms.admits(form) and isinstance(item, Condition):
                item.set_aside(forms.reason)
            yield item

    def _take(self, made: Iterable[Check | Condition], number: int | None = None) -> None:
        env, rule = self._env, self._rule
        for item in made:
            check = make_check(env, rule, item, number) if isinstance(item, Condition) else item
            if rule.package and (fault := _fault(check, rule)):
                raise PluginError(rule.package, f"rule {rule.number} yielded {fault}")
            self.checks.append(check)

    def _attempt(self, step: Callable[[], None]) -> None:
        try:
            step()
        except (UndecidedError, TaxonomyError) as error:
            self.obstacle = self.obstacle or Obstacle(str(error), getattr(error, "url", None))
        except PluginError:
            raise
        except (Exception, SystemExit) as error:
            if package := self._rule.package:
                raise PluginError(package, f"rule {self._rule.number} raised {error!r}") from error
            if isinstance(error, AuditError | MemoryError | OSError | SystemExit):
                raise
            # A fault of ours in one rule must not cost the others' findings.
            if os.environ.get("AUDITFLOW_DEBUG") and not self.obstacle:
                traceback.print_exc()
            self.obstacle = self.obstacle or Obstacle(describe(error))


def _fault(check: object, rule: Rule) -> str | None:
    outcomes = get_args(Outcome)
    if not isinstance(check, Check):
        return f"a {type(check).__name__}, not a Check"
    if check.case.rule != rule.number:
        return f"a check of rule {check.case.rule}"
    if check.outcome not in outcomes:
        return f"the outcome {check.outcome!r}, which is none of {', '.join(outcomes)}"
    if check.outcome != "consistent" and not check.message:
        return f"the outcome {check.outcome!r} with no message"
    return None
