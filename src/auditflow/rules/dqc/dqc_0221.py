from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.names import SEGMENTS
from auditflow.rules.kit import Conditions, require

RULE = dqc_rule(
    "0221",
    "The number of reportable segments",
    kind="structure",
    idle="no fact is on the segments axis",
)

_NUMBER = "us-gaap:NumberOfReportableSegments"
_FLAGS = (
    "NumberOfReportableSegmentsNotDisclosedFlag",
    "NumberOfReportableSegmentsDisclosedByDefinitionFlag",
)


@RULE.assertion(10749)
def segments_are_counted(env: Environment) -> Conditions:
    """A filing with facts on the segments axis must give the number of reportable segments, or have
    a fact of NumberOfReportableSegmentsNotDisclosedFlag or
    NumberOfReportableSegmentsDisclosedByDefinitionFlag."""
    if facts := env.facts_on(SEGMENTS):
        condition = require(
            env.facts_of(_NUMBER),
            _NUMBER,
            "The filing has facts on {axis:concept}, such as for {member:label}, but none of "
            "{subject:concept}. Tag that number, even if it is one. If the report does not state "
            "it, tag an extension named {flag}.",
            axis=SEGMENTS,
            member=facts[0].member(SEGMENTS),
            flag=_FLAGS[0],
        ).citing(related=facts[:1])
        yield condition.excused_if(
            condition.fails and any(map(env.has_flag, _FLAGS)), "a flag says why it is not given"
        )
