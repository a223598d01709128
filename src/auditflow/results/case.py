"""A case as JSON: how reports give it, and how users and models name it."""

from typing import Any, Self

from pydantic import Field, create_model

from auditflow.results.base import Shape
from auditflow.rules.model import Case
from auditflow.xbrl.values import Period


class Dimension(Shape):
    axis: str
    member: str


def _fields_of_case() -> Any:
    """`Case` alone lists the fields and their order. Each is optional text, unless refined."""
    fields: dict[str, Any] = dict.fromkeys(Case._fields, (str | None, None))
    return create_model("CaseFields", __base__=Shape, **fields)


class CaseName(_fields_of_case()):  # type: ignore[misc]
    """A case. What is left null may be anything, as long as one case is meant."""

    rule: str = Field(description="A number such as 0126")
    code: str | None = Field(None, description="The assertion, such as DQC.US.0126.9590")
    period: str | None = Field(None, description="2024-12-31, or 2024-01-01/2024-12-31")
    dimensions: list[Dimension] = Field(default_factory=list)
    statement: str | None = Field(None, description="A role's URI or title")
    axis: str | None = Field(None, description="The axis that is summed")

    @classmethod
    def of(cls, case: Case) -> Self:
        period = None if case.period is None else str(case.period)
        dimensions = [Dimension(axis=axis, member=member) for axis, member in case.dimensions]
        return cls(**case._asdict() | {"period": period, "dimensions": dimensions})

    def as_case(self) -> Case | None:
        """The case with exactly these values, no name being looked up. None for a bad period."""
        try:
            period = Period.parse(self.period) if self.period else None
        except ValueError:
            return None
        pairs = tuple((dimension.axis, dimension.member) for dimension in self.dimensions)
        return Case(**vars(self))._replace(code=self.code or "", period=period, dimensions=pairs)
