"""`verify`, wired as the command wires it."""

from auditflow.agents.replay import TeamReplay
from auditflow.verification.report import verify_report


def verified(env, report):
    return verify_report(env, report, TeamReplay.of(report))
