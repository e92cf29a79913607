-- Everything moves to one table of ordered rows. docs/reference/stored-formats.md says what each series holds.
CREATE TABLE aicf_rows (
    owner TEXT COLLATE "C" NOT NULL,
    series TEXT COLLATE "C" NOT NULL,
    at_nanos BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    attempt BIGINT NOT NULL,
    -- JSON, kept as text so that no number is rounded.
    value TEXT NOT NULL,
    PRIMARY KEY (owner, series, at_nanos, seq)
);

INSERT INTO aicf_rows
SELECT substr(encode(owner, 'hex'), 1, 32), 'entries/' || name, at_nanos, id, attempt, value FROM aicf_history;

WITH lists AS (
    SELECT substr(encode(owner, 'hex'), 1, 32) AS owner, name, min(id) AS ticket, max(id) + 1 AS next, min(at_nanos) AS oldest,
        max(at_nanos) AS newest, CASE WHEN count(expires_nanos) = count(*) THEN max(expires_nanos - at_nanos) END AS keep
    FROM aicf_history GROUP BY aicf_history.owner, name
)
INSERT INTO aicf_rows
SELECT owner, 'summary/' || name, 0, 0, 0,
    json_build_object('next', next, 'ticket', ticket, 'oldest', oldest, 'keep', keep, 'claimed', newest)::text
FROM lists
UNION ALL
SELECT 'due', 'lists', oldest + keep, ticket, 0, json_build_array(owner, name)::text FROM lists WHERE keep IS NOT NULL;

INSERT INTO aicf_rows SELECT 'spent', id, 0, 0, 0, 'true' FROM aicf_spent;

-- A process of an earlier release would add entries that no total counts. Without these tables it denies its calls.
DROP TABLE aicf_history;
DROP TABLE aicf_spent;
