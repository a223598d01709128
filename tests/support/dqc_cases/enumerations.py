from support.dqc_cases import case
from support.draft import YEAR

POSITION = "DerivativePositionExtensibleEnumeration"


@case("0143", (9865, POSITION))
def a_position_is_a_call_or_a_put(draft, wrong):
    draft.enumeration(POSITION, "SwapMember" if wrong else "PutOptionMember", period=YEAR)
