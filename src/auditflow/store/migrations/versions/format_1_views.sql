CREATE VIEW v_runs AS
SELECT r.id AS run, r.sha256, g.entity, g.cik, g.form, g.period_end, g.facts, r.source,
       r.first_audited_at, r.audited_at, r.auditflow_version, r.rules_version,
       r.taxonomy_version, r.rule_set, r.model, r.violations, r.unchecked_rules
FROM runs r
JOIN filings g ON g.sha256 = r.sha256;

CREATE VIEW v_coverage AS
SELECT c.run, r.sha256, r.entity, r.cik, r.form, r.period_end,
       c.rule AS rule_number, c.title, c.status, c.checked, c.reason
FROM rule_results c
JOIN v_runs r ON r.run = c.run
WHERE c.standing;

CREATE VIEW v_reviews AS
SELECT v.id AS review, v.key, v.finding_id, v.state, v.reviewer, v.note, v.reviewed_at,
       NOT EXISTS (SELECT 1 FROM reviews w WHERE w.key = v.key AND w.id > v.id) AS in_force
FROM reviews v;

CREATE VIEW v_findings AS
SELECT f.id AS finding_id, f.key, f.run, r.sha256, r.entity, r.cik, r.form, r.period_end,
       f.rule_number, f.rule, f.statement, f.concept, f.label, f.period, f.dimensions, f.members,
       f.unit, f.reported, f.decimals, f.expected, f.message, f.verdict, f.fused_verdict,
       f.trust, f.conflict, f.needs_review,
       v.state AS review_state, v.reviewer, v.note AS review_note, v.reviewed_at
FROM findings f
JOIN v_runs r ON r.run = f.run
LEFT JOIN reviews v ON v.id = (SELECT max(w.id) FROM reviews w WHERE w.key = f.key)
WHERE f.standing;

CREATE VIEW v_reports AS
SELECT f.id AS finding_id, p.role, p.verdict, p.expected, p.violation AS mass_violation,
       p.consistent AS mass_consistent, p.unknown AS mass_unknown, p.summary, p.cites,
       p.model, p.account
FROM reports p
JOIN findings f ON f.serial = p.finding
WHERE f.standing;

CREATE VIEW v_trail AS
SELECT f.id AS finding_id, s.position, s.id AS step, s.role, s.round, s.tool, s.arguments,
       s.result, s.error
FROM steps s
JOIN findings f ON f.serial = s.finding
WHERE f.standing;

CREATE VIEW v_evidence AS
SELECT f.id AS finding_id, f.run, e.part, e.concept, e.fact, e.period, e.value
FROM evidence e
JOIN findings f ON f.serial = e.finding
WHERE f.standing;

CREATE VIEW v_causes AS
SELECT f.id AS finding_id, c.run, c.cause_group, c.rank, c.tied, c.kind, c.concept, c.label,
       c.period, c.dimensions, c.unit, c.reported, c.proposed, c.message
FROM resolutions x
JOIN findings f ON f.serial = x.finding
JOIN causes c ON c.run = f.run AND c.position = x.cause
WHERE f.standing;

CREATE VIEW v_failures AS
SELECT source, sha256, error, failed_at
FROM failures;
