"""The failures that a user can mend. Each message names the cause and the remedy."""


class AuditError(Exception):
    """The audit could not run."""


class FilingError(AuditError):
    """The filing cannot be read."""


class TaxonomyError(AuditError):
    """A standard taxonomy file or a rule's published list cannot be had."""


class UsageError(AuditError):
    """A request names something that does not exist, or names it ambiguously."""
