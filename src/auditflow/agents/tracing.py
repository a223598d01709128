"""Keeping a filing away from LangSmith, with no change to the process's environment."""

from collections.abc import Callable
from contextvars import Context
from typing import Any

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.tracers.context import tracing_v2_callback_var
from langsmith import tracing_context


def untraced(work: Callable[[], None]) -> None:
    """In an empty context, so that the tracer of a caller's own chain is not inherited either."""

    def run() -> None:
        # With no tracer, LangChain makes one that uploads if LANGSMITH_TRACING is set, and raises
        # if tracing is off while LANGCHAIN_TRACING is set. This one does nothing.
        idle: Any = BaseCallbackHandler()
        tracing_v2_callback_var.set(idle)
        with tracing_context(enabled=False):
            work()

    Context().run(run)
