from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.names import SEGMENTS
from auditflow.rules.kit import Conditions, require

RULE = dqc_rule(
    "0238",
    "A table of segments without the segments axis",
    kind="structure",
    idle="the filing has no table of information by segment",
)


@RULE.assertion(10937, since=2024)
def segments_have_members(env: Environment) -> Conditions:
    """A filing that tags a table of information by segment must have a fact on the segments axis,
    even if it has only one segment."""
    for block in env.facts_of("us-gaap:ScheduleOfSegmentReportingInformationBySegmentTextBlock")[
        :1
    ]:
        yield require(
            env.facts_on(SEGMENTS),
            block,
            "The filing has the table {subject:label}, but no fact on {axis:concept}. Tag the "
            "table's amounts with a member for each segment. For a single segment with no name, "
            "use an extension named SingleReportableSegmentMember.",
            axis=SEGMENTS,
        )
