-- One text serves SQLite and PostgreSQL: BLOB becomes BYTEA for the second. Times are Unix seconds.
-- A released migration is never edited, because the database remembers its checksum.

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE tokens (
    name TEXT PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE,
    role TEXT NOT NULL,
    created_at BIGINT NOT NULL
);

CREATE TABLE sessions (
    hash TEXT PRIMARY KEY,
    sealed BLOB NOT NULL,
    expires_at BIGINT NOT NULL
);

-- A readable name for a GitLab project's organization, fixed at its first use.
CREATE TABLE aliases (
    alias TEXT PRIMARY KEY,
    org TEXT NOT NULL
);

CREATE TABLE stacks (
    id TEXT PRIMARY KEY,
    org TEXT NOT NULL,
    project TEXT NOT NULL,
    name TEXT NOT NULL,
    gitlab_path TEXT NOT NULL,
    tags TEXT NOT NULL,
    protection TEXT NOT NULL,
    manual_lock TEXT NOT NULL,
    key_generation BIGINT NOT NULL,
    last_update TEXT NOT NULL,
    UNIQUE (org, project, name)
);

CREATE TABLE stack_keys (
    stack_id TEXT NOT NULL REFERENCES stacks (id) ON DELETE CASCADE,
    generation BIGINT NOT NULL,
    master TEXT NOT NULL,
    sealed BLOB NOT NULL,
    PRIMARY KEY (stack_id, generation)
);

CREATE TABLE updates (
    id TEXT PRIMARY KEY,
    stack_id TEXT NOT NULL REFERENCES stacks (id) ON DELETE CASCADE,
    -- 0 is the stack's creation; -1 is a preview, or an update that has not started.
    version BIGINT NOT NULL,
    kind TEXT NOT NULL,
    dry_run BIGINT NOT NULL,
    status TEXT NOT NULL,
    actor TEXT NOT NULL,
    details BLOB NOT NULL,
    changes TEXT NOT NULL,
    started_at BIGINT NOT NULL,
    ended_at BIGINT NOT NULL,
    token_hash TEXT NOT NULL,
    lease_hash TEXT NOT NULL,
    lease_expires_at BIGINT NOT NULL,
    -- The update whose state is in force after this one, or '' for an empty stack.
    state_id TEXT NOT NULL,
    resource_count BIGINT NOT NULL,
    saves BIGINT NOT NULL,
    sequence BIGINT NOT NULL
);
CREATE INDEX updates_by_version ON updates (stack_id, version);
CREATE INDEX updates_by_status ON updates (status, token_hash);

-- An update's state: a whole text in its lowest part, then deltas. The names are those that the text uses.
CREATE TABLE states (
    update_id TEXT NOT NULL REFERENCES updates (id) ON DELETE CASCADE,
    part BIGINT NOT NULL,
    project TEXT NOT NULL,
    name TEXT NOT NULL,
    sealed BLOB NOT NULL,
    PRIMARY KEY (update_id, part)
);

CREATE TABLE events (
    update_id TEXT NOT NULL REFERENCES updates (id) ON DELETE CASCADE,
    sequence BIGINT NOT NULL,
    sealed BLOB NOT NULL,
    PRIMARY KEY (update_id, sequence)
);

-- Ids sort by time. Rows outlive their stacks.
CREATE TABLE audit (
    id TEXT PRIMARY KEY,
    at BIGINT NOT NULL,
    action TEXT NOT NULL,
    actor TEXT NOT NULL,
    job TEXT NOT NULL,
    org TEXT NOT NULL,
    project TEXT NOT NULL,
    stack TEXT NOT NULL,
    detail TEXT NOT NULL
);
CREATE INDEX audit_by_org ON audit (org, id);
