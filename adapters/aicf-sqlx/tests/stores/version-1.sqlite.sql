CREATE TABLE aicf_format (version BIGINT PRIMARY KEY);
CREATE TABLE aicf_history (
    id INTEGER PRIMARY KEY,
    owner BLOB NOT NULL,
    name TEXT NOT NULL,
    at_nanos INTEGER NOT NULL,
    expires_nanos INTEGER,
    attempt INTEGER NOT NULL,
    value TEXT NOT NULL
);
CREATE INDEX aicf_history_list ON aicf_history (owner, name, at_nanos);
CREATE INDEX aicf_history_expiry ON aicf_history (expires_nanos) WHERE expires_nanos IS NOT NULL;

CREATE TABLE aicf_spent (id TEXT PRIMARY KEY NOT NULL);

INSERT INTO aicf_format VALUES (1);
INSERT INTO aicf_history (owner, name, at_nanos, expires_nanos, attempt, value)
    VALUES (X'c8478d2f8953f4deeb4fc878731214bb0155e97de52af25adc3f5ea25bd68787', 'seen', 1800000000000000000, NULL, 1, '{"cents":5}');
INSERT INTO aicf_spent VALUES ('p1');
