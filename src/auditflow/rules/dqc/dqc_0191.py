from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit.shapes import Barred

RULE = dqc_rule(
    "0191",
    "The principal executive tagged as another officer",
    kind="structure",
    idle="the filing is not a proxy statement with the principal executive's compensation",
)

RULE.table(
    "In a proxy statement, the principal executive officer's name and compensation must not be on "
    "the member for the other named officers.",
    Barred(
        10618,
        "ecd:PeoName ecd:PeoTotalCompAmt ecd:PeoActuallyPaidCompAmt",
        "ecd:ExecutiveCategoryAxis",
        "its concept is for the principal executive officer. Use ecd:PeoMember, or for the other "
        "officers' pay, ecd:NonPeoNeoAvgTotalCompAmt or ecd:NonPeoNeoAvgCompActuallyPaidAmt.",
        members="ecd:NonPeoNeoMember",
        nils=False,
    ),
    since=2024,
)
