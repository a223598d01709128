"""What all results share."""

from decimal import Decimal
from typing import Annotated, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, PlainSerializer

from auditflow.xbrl.amounts import plain

Exact: TypeAlias = Annotated[Decimal, PlainSerializer(plain, when_used="json")]
Amount: TypeAlias = Annotated[str, Field(pattern=r"^-?\d{1,450}(\.\d{1,450})?$")]


class Result(BaseModel):
    # Unknown fields are ignored, so that a later release's JSON still reads.
    model_config = ConfigDict(frozen=True, defer_build=True)


class Shape(BaseModel):
    # For tools' arguments and results, where an unknown field is the caller's mistake.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
