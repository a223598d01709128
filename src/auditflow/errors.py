"""The failures that a user can mend. Each message names the cause and the remedy."""


class AuditError(Exception):
    """The audit could not run."""


class FilingError(AuditError):
    """The filing cannot be read."""


class TaxonomyError(AuditError):
    """A standard taxonomy file or a rule's published list cannot be had."""

    def __init__(self, message: str, url: str | None = None) -> None:
        super().__init__(message)
        self.url = url  # of the file that is needed, where having it would help


class DamagedFileError(TaxonomyError):
    """The file is on this machine, but cannot be used."""


class UsageError(AuditError):
    """A request names something that does not exist, or names it ambiguously."""


class EditError(AuditError):
    """An edit cannot be written into the filing. The message is the reason shown."""


def describe(error: Exception) -> str:
    if isinstance(error, AuditError | OSError):
        return str(error)
    if isinstance(error, MemoryError):
        return "ran out of memory; free some, or run fewer audits at once"
    return (
        f"internal error ({type(error).__name__}: {error}); "
        "please report it, with the output of a run under AUDITFLOW_DEBUG=1"
    )


class UndecidedError(Exception):
    """A rule lacks what it needs. The message is the reason shown."""
