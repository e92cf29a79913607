-- Everything moves to one table of ordered rows. docs/reference/stored-formats.md says what each series holds.
CREATE TABLE aicf_rows (
    owner TEXT NOT NULL,
    series TEXT NOT NULL,
    at_nanos INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    attempt INTEGER NOT NULL,
    -- JSON, kept as text so that no number is rounded.
    value TEXT NOT NULL,
    PRIMARY KEY (owner, series, at_nanos, seq)
) WITHOUT ROWID;

INSERT INTO aicf_rows
SELECT lower(substr(hex(owner), 1, 32)), 'entries/' || name, at_nanos, id, attempt, value FROM aicf_history;

WITH lists AS (
    SELECT lower(substr(hex(owner), 1, 32)) AS owner, name, min(id) AS ticket, max(id) + 1 AS next, min(at_nanos) AS oldest,
        max(at_nanos) AS newest, CASE WHEN count(expires_nanos) = count(*) THEN max(expires_nanos - at_nanos) END AS keep
    FROM aicf_history GROUP BY aicf_history.owner, name
)
INSERT INTO aicf_rows
SELECT owner, 'summary/' || name, 0, 0, 0,
    json_object('next', next, 'ticket', ticket, 'oldest', oldest, 'keep', keep, 'claimed', newest)
FROM lists
UNION ALL
SELECT 'due', 'lists', oldest + keep, ticket, 0, json_array(owner, name) FROM lists WHERE keep IS NOT NULL;

INSERT INTO aicf_rows SELECT 'spent', id, 0, 0, 0, 'true' FROM aicf_spent;

-- A process of an earlier release would add entries that no total counts. Without these tables it denies its calls.
DROP TABLE aicf_history;
DROP TABLE aicf_spent;
