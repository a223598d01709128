"""What a run asked of language models."""

from auditflow.results.base import Result


class ModelUsage(Result):
    models: dict[str, str]  # by role
    requests: int
    prompt_tokens: int
    completion_tokens: int
    fallbacks: int  # how often the built-in policy finished a junior's case
    max_steps: int  # a replay needs the same
    replayed: bool = False  # the figures are then the recording's: nothing was sent
    cut_replies: int = 0
