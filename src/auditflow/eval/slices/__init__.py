"""Reading a case's sections, which are no loadable filing, into a filing's frozen values."""

from auditflow.eval.slices.reader import Slice, read_slice

__all__ = ["Slice", "read_slice"]
