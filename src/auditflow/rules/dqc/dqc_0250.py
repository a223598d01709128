from auditflow.environment import Environment
from auditflow.environment.lists import ConceptList, Under
from auditflow.environment.members import in_tables_on
from auditflow.rules.dqc import data, dqc_rule
from auditflow.rules.dqc.names import CLASS_OF_STOCK, EQUITY_COMPONENTS
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import DOMAIN_MEMBER, concepts

RULE = dqc_rule(
    "0250",
    "One member on unrelated axes",
    kind="structure",
    idle="no member is on two of the rule's axes",
    relies_on=("tables",),
)

_CLASSES = {axis: name for name, axes in data("0250").items() for axis in concepts(axes)}
_STOCK = ConceptList(
    "CommonStockMember PreferredStockMember", Under("ClassOfStockDomain", arcrole=DOMAIN_MEMBER)
)


def _shared(env: Environment) -> list[tuple[str, list[str]]]:
    """The members that are on several axes, with those axes."""
    axes: dict[str, list[str]] = {}
    for axis in _CLASSES:
        for member in in_tables_on(env, axis):
            axes.setdefault(member, []).append(axis)
    return [(member, on) for member, on in axes.items() if len(on) > 1]


@RULE.assertion(10962, each=_shared, since=2024)
def member_keeps_to_one_class(env: Environment, subject: tuple[str, list[str]]) -> Conditions:
    """Common axes fall into 27 classes, such as places, financial instruments, names of entities,
    names of debts and segments. A member or a domain must not be on axes of two classes, whether or
    not it has facts. A standard class of stock, or a member below one, may be both a class of stock
    and a component of equity."""
    member, axes = subject
    if CLASS_OF_STOCK in axes and EQUITY_COMPONENTS in axes and _is_stock(env, member):
        axes = [axis for axis in axes if axis != EQUITY_COMPONENTS]

    def places() -> str:
        titles = (env.statement(in_tables_on(env, axis)[member]).title for axis in axes)
        return "; ".join(
            f'{axis}, which is for {_CLASSES[axis]}, in "{title}"'
            for axis, title in zip(axes, titles, strict=True)
        )

    yield require(
        len({_CLASSES[axis] for axis in axes}) == 1,
        member,
        "{subject:concept} is on axes of different kinds: {places}. Keep it on the kind that it "
        "belongs to, and use another axis or another member for the rest.",
        places=places,
    )


def _is_stock(env: Environment, member: str) -> bool:
    names = (member, *env.graph.ancestors(DOMAIN_MEMBER, member))
    # The domain is not a class, and asking about it would read FASB's relationships for nothing.
    return any(_STOCK.has(env, name) for name in names if not name.endswith("Domain"))
