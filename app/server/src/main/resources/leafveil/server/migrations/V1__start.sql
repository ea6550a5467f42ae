-- The same text runs on SQLite and on PostgreSQL. Times are milliseconds since 1970. Never change a released migration.

-- One row: the key that the invites name, and a count that only a rollback can lower.
CREATE TABLE server (
    pin TEXT NOT NULL,
    spends BIGINT NOT NULL
);
INSERT INTO server VALUES ('', 0);

CREATE TABLE accounts (
    name TEXT PRIMARY KEY,
    token_hash BYTEA NOT NULL UNIQUE,
    created BIGINT NOT NULL,
    revoked INTEGER NOT NULL DEFAULT 0,
    per_minute INTEGER NOT NULL,
    per_day INTEGER NOT NULL,
    minute BIGINT NOT NULL DEFAULT 0,
    used_in_minute INTEGER NOT NULL DEFAULT 0,
    day BIGINT NOT NULL DEFAULT 0,
    used_in_day INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE tickets (
    account TEXT NOT NULL,
    id TEXT NOT NULL,
    expires BIGINT NOT NULL,
    sealed BYTEA NOT NULL,
    PRIMARY KEY (account, id)
);
CREATE INDEX tickets_by_expiry ON tickets (expires);

-- The id is random, and only orders rows of one millisecond.
CREATE TABLE usage (
    at BIGINT NOT NULL,
    id BIGINT NOT NULL,
    account TEXT NOT NULL,
    model TEXT NOT NULL,
    kind TEXT NOT NULL,
    PRIMARY KEY (at, id)
);
