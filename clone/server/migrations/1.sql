CREATE TABLE accounts (
    id BIGINT PRIMARY KEY,
    name TEXT NOT NULL,
    password_hash TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    banned_until BIGINT NOT NULL DEFAULT 0,
    ban_reason TEXT NOT NULL DEFAULT '',
    leaver_level BIGINT NOT NULL DEFAULT 0,
    leaver_until BIGINT NOT NULL DEFAULT 0
);

-- The shapes that a name has taken.
CREATE TABLE name_keys (
    name_key TEXT PRIMARY KEY,
    account BIGINT NOT NULL REFERENCES accounts
);

-- `kind` is 'ticket', 'admin' or 'host'. `owner` is an account's id, an admin's name or a host token's.
CREATE TABLE tokens (
    digest TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    owner TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX tokens_by_owner ON tokens (kind, owner);

-- `kind` is 'asked', 'friend' or 'blocked'. A friendship has a row each way.
CREATE TABLE relations (
    account BIGINT NOT NULL REFERENCES accounts,
    other BIGINT NOT NULL REFERENCES accounts,
    kind TEXT NOT NULL,
    PRIMARY KEY (account, other)
);
CREATE INDEX relations_by_other ON relations (other);

CREATE TABLE saves (
    account BIGINT NOT NULL REFERENCES accounts,
    category TEXT NOT NULL,
    tick BIGINT NOT NULL,
    checksum TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (account, category)
);

CREATE TABLE seasons (
    number BIGINT PRIMARY KEY,
    began_at BIGINT NOT NULL
);

CREATE TABLE skills (
    season BIGINT NOT NULL REFERENCES seasons,
    account BIGINT NOT NULL REFERENCES accounts,
    playlist BIGINT NOT NULL,
    mu DOUBLE PRECISION NOT NULL,
    sigma DOUBLE PRECISION NOT NULL,
    tier BIGINT NOT NULL,
    division BIGINT NOT NULL,
    streak BIGINT NOT NULL,
    played BIGINT NOT NULL,
    placed BIGINT NOT NULL,
    PRIMARY KEY (season, account, playlist)
);
CREATE INDEX skills_by_mu ON skills (season, playlist, mu);

CREATE TABLE rewards (
    account BIGINT NOT NULL REFERENCES accounts,
    season BIGINT NOT NULL REFERENCES seasons,
    level BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    PRIMARY KEY (account, season)
);

-- `record` is the protocol's Match, as JSON. `ended` is 0 while it is being played, and then counts up.
CREATE TABLE matches (
    guid TEXT PRIMARY KEY,
    host TEXT NOT NULL,
    ended BIGINT NOT NULL,
    record TEXT NOT NULL
);
CREATE INDEX matches_by_end ON matches (ended);

CREATE TABLE appearances (
    account BIGINT NOT NULL REFERENCES accounts,
    ended BIGINT NOT NULL,
    guid TEXT NOT NULL REFERENCES matches,
    PRIMARY KEY (account, ended)
);

CREATE TABLE admins (
    name TEXT PRIMARY KEY,
    password_hash TEXT NOT NULL
);

CREATE TABLE audit (
    number BIGINT NOT NULL,
    done_at BIGINT NOT NULL,
    admin TEXT NOT NULL,
    deed TEXT NOT NULL
);
CREATE INDEX audit_by_number ON audit (number);
