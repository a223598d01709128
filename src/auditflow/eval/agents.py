"""Anyone's agent as a system: a callable that gets a case and our tools, and returns an answer."""

import hashlib
import inspect
import os
import pkgutil
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any

from auditflow.agents.models.encoding import tool_definition
from auditflow.environment import Environment
from auditflow.errors import UsageError
from auditflow.eval.answers import MALFORMED, read_object
from auditflow.eval.cases import NoEvidenceError
from auditflow.eval.dataset import Example
from auditflow.eval.log import CaseOutcome
from auditflow.eval.watch.events import event_of
from auditflow.tools.registry import TOOLS, ToolCall, observe


class AgentCase:
    """What an agent is given. Its public names are released API; it has no gold answer."""

    def __init__(self, example: Example, environment: Callable[[], Environment]) -> None:
        planted = example.planted
        self.id, self.question, self.rule = example.id, example.query, example.rule or None
        self.filing = planted.filing if planted else None
        self.cells: dict[str, Any] = planted.model_dump(mode="json")["cells"] if planted else {}
        self.tools = [tool_definition(t.name, t.description, t.arguments) for t in TOOLS.values()]
        self._environment = cache(environment)
        self._events: list[str] = []

    def call(self, tool: str, /, **arguments: Any) -> dict[str, Any]:
        """The tool's result as JSON; or `error`, which says how to correct the call."""
        try:
            _, result, error = observe(self._environment(), ToolCall(tool, arguments))
        except NoEvidenceError as lack:
            result, error = None, str(lack)
        self._events.append(event_of(tool, error))
        return result.model_dump(mode="json") if result else {"error": error}


class Agent:
    def __init__(self, name: str) -> None:
        self.name = name
        sys.path.append(os.getcwd())  # the command, unlike `python`, does not look there
        try:
            with redirect_stdout(sys.stderr):
                self._function = pkgutil.resolve_name(name)
        except (Exception, SystemExit) as error:
            raise UsageError(f"cannot load the system {name} ({_described(error)})") from None
        if not callable(self._function) or inspect.iscoroutinefunction(self._function):
            raise UsageError(f"{name} is no plain function; give one that takes a case")

    @property
    def version(self) -> str:
        """Of its module's source, so that an edited agent is not given its earlier answers."""
        file = getattr(sys.modules[self.name.partition(":")[0]], "__file__", None)
        return hashlib.sha256(Path(file).read_bytes() if file else b"").hexdigest()[:12]

    def solve(self, example: Example, environment: Callable[[], Environment]) -> CaseOutcome:
        case = AgentCase(example, environment)
        try:
            with redirect_stdout(sys.stderr):  # the scores go to standard output
                given = self._function(case)
        except (Exception, SystemExit) as error:
            failure = f"it raised {_described(error)}"
            return CaseOutcome(answer=MALFORMED, failure=failure, trails={"agent": case._events})
        answer, fields = example.read_answer(given), read_object(given)
        counts = {name: fields.get(name) for name in ("input_tokens", "output_tokens")}
        return CaseOutcome(
            answer=answer,
            failure=None if answer.well_formed else "what it returned was no answer",
            trails={"agent": case._events},
        ).model_copy(update={name: n for name, n in counts.items() if type(n) is int and n > 0})


def _described(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"[:200]
