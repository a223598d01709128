"""Tests of the structure rules: one filing drafted wrong, and the same filing drafted right."""

from collections import Counter

import pytest

from support.draft import DIMENSIONAL, PARENT_CHILD, SUM, prefixed


def scenario(rule, *faults):
    """Makes a test of `build(draft, wrong)`. `faults` are (assertion, concept) pairs.

    It runs on the few standard relationships that it drafts, and again on FASB's own.
    """

    def make_test(build):
        @pytest.mark.parametrize("taxonomy", ["drafted", "fasb"])
        @pytest.mark.parametrize("wrong", [True, False], ids=["fails", "passes"])
        def test(request, draft, wrong, taxonomy):
            if taxonomy == "fasb":
                request.getfixturevalue("shared")
            build(draft, wrong)
            audit = draft.audit(rule)
            wanted = [(f"DQC.US.{rule}.{n}", name and prefixed(name)) for n, name in faults]
            found = Counter((finding.rule, finding.concept) for finding in audit.findings)
            assert found == Counter(wanted if wrong else []), found
            [result] = audit.rules
            assert (result.status, result.reason) == ("failed" if wrong else "passed", None)
            for finding in audit.findings:
                _has_evidence_from_one_auditor(finding)

        test.build = build
        return test

    return make_test


def _has_evidence_from_one_auditor(finding):
    assert finding.verdict == finding.fused_verdict == "violation"
    assert finding.path or finding.fact is not None
    [forensic] = [auditor for auditor in finding.auditors if auditor.role == "forensic"]
    assert forensic.masses.unknown == 1
    checked = next(step for step in finding.trail if step.tool == "check_rule")
    assert checked.result["path"] == [arc.model_dump(mode="json") for arc in finding.path]


def present(draft, role, heading, *lines, standard=False):
    for line in lines:
        draft.arc(PARENT_CHILD, role, heading, line, standard=standard)


def fasb_presents(draft, heading, *lines):
    present(draft, "Fasb", heading, *lines, standard=True)


def fasb_adds(draft, total, weights, role="Fasb"):
    for line, weight in weights.items():
        draft.arc(SUM, role, total, line, standard=True, weight=weight)


def fasb_axis(draft, axis, domain, *members):
    draft.arc(f"{DIMENSIONAL}/dimension-domain", "Fasb", axis, domain, standard=True)
    for member in members:
        draft.arc(f"{DIMENSIONAL}/domain-member", "Fasb", domain, member, standard=True)
