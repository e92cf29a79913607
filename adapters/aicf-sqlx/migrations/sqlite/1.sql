CREATE TABLE aicf_history (
    id INTEGER PRIMARY KEY,
    -- The SHA-256 of the namespace, the tenant, the scope and the scope's own id.
    owner BLOB NOT NULL,
    name TEXT NOT NULL,
    at_nanos INTEGER NOT NULL,
    expires_nanos INTEGER,
    attempt INTEGER NOT NULL,
    -- JSON, kept as text so that no number is rounded.
    value TEXT NOT NULL
);
CREATE INDEX aicf_history_list ON aicf_history (owner, name, at_nanos);
CREATE INDEX aicf_history_expiry ON aicf_history (expires_nanos) WHERE expires_nanos IS NOT NULL;

CREATE TABLE aicf_spent (id TEXT PRIMARY KEY NOT NULL);
