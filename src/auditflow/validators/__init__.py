"""The official validators: the SEC's Arelle plug-in, and XULE. The user supplies their code."""

from auditflow.validators.installation import installed_validators
from auditflow.validators.running import with_validators

__all__ = ["installed_validators", "with_validators"]
