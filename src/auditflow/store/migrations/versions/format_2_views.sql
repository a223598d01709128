CREATE VIEW v_reviews AS
SELECT v.id AS review, v.key, v.finding_id, v.state, v.reviewer, v.note, v.reviewed_at,
       EXISTS (
           SELECT 1 FROM covers c
           WHERE c.review = v.id
             AND NOT EXISTS (SELECT 1 FROM covers d WHERE d.finding = c.finding AND d.review > v.id)
       ) AS in_force
FROM reviews v;

CREATE VIEW v_findings AS
SELECT f.id AS finding_id, f.key, f.run, r.sha256, r.entity, r.cik, r.form, r.period_end,
       f.rule_number, f.rule, f.statement, f.concept, f.label, f.period, f.dimensions, f.members,
       f.unit, f.reported, f.decimals, f.expected, f.message, f.verdict, f.fused_verdict,
       f.trust, f.conflict, f.needs_review,
       v.state AS review_state, v.reviewer, v.note AS review_note, v.reviewed_at
FROM findings f
JOIN v_runs r ON r.run = f.run
LEFT JOIN reviews v ON v.id = (SELECT max(c.review) FROM covers c WHERE c.finding = f.serial)
WHERE f.standing;

CREATE VIEW v_reopened AS
SELECT f.id AS finding_id, f.run, v.id AS review, v.state, v.reviewer, v.note, v.reviewed_at
FROM reviews v
JOIN findings f ON f.key = v.key
WHERE f.standing
  AND NOT EXISTS (SELECT 1 FROM reviews w WHERE w.key = v.key AND w.id > v.id)
  AND NOT EXISTS (SELECT 1 FROM covers c WHERE c.finding = f.serial);
