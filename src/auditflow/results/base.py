"""What all results share."""

from decimal import Decimal
from typing import Annotated, TypeAlias

from pydantic import BaseModel, ConfigDict, PlainSerializer

from auditflow.xbrl.amounts import plain

Exact: TypeAlias = Annotated[Decimal, PlainSerializer(plain, when_used="json")]


class Result(BaseModel):
    # Unknown fields are ignored, so that a later release's JSON still reads.
    model_config = ConfigDict(frozen=True, defer_build=True)
