"""What a model is shown of a tool's result. The trail keeps all of it."""

from auditflow.agents.opinions import innocent_explanation
from auditflow.results.base import Shape
from auditflow.results.evidence import ArcView, FactView
from auditflow.tools.base import Page
from auditflow.tools.checkers import CheckResult, RuleView
from auditflow.tools.numerical import Corroboration, Recomputation
from auditflow.tools.traversal import ConceptView, MemberView
from auditflow.tools.weighing import Weighing


def summary(result: Shape) -> object:
    match result:
        case CheckResult():
            return result.message
        case Weighing(holds=True):
            return "The tie holds."
        case Weighing():
            return [indicator.says for indicator in result.indicators[:2]]  # the weightiest
        case Recomputation(foots=None):
            return "There is no arithmetic to redo."
        case Recomputation():
            return result.model_dump(include={"foots", "reported", "computed"})
        case Corroboration():
            return innocent_explanation(result) or "There is no innocent explanation."
        case RuleView():
            return result.description
        case ConceptView():
            return result.model_dump(include={"label", "period_type", "balance"})
        case Page():
            return [summary(item) for item in result.items]
        case FactView():
            return [result.period, result.value or result.text]
        case ArcView():
            return [result.weight, result.target]
        case MemberView():
            return result.label
    return "Done."
