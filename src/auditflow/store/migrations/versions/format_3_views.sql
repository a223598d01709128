CREATE VIEW v_priorities AS
SELECT f.id AS finding_id, f.run, f.severity, f.impact, f.importance, f.problem, f.focus
FROM findings f
WHERE f.standing;

CREATE VIEW v_observations AS
SELECT o.id AS observation_id, o.run, r.sha256, r.entity, r.cik, r.form, r.period_end,
       o.rule_number, o.statement, o.concept, o.label, o.period, o.dimensions, o.unit,
       o.reported, o.expected, o.message, o.reason, o.probability
FROM observations o
JOIN v_runs r ON r.run = o.run
JOIN rule_results c ON c.run = o.run AND c.rule = o.rule_number
WHERE c.standing;

CREATE VIEW v_tied AS
SELECT run, position, title AS statement, role, kind, numbers, tied
FROM statements;

CREATE VIEW v_previous AS
SELECT run, position, source, sha256
FROM earlier_sources;
