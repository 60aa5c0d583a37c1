-- A host's recording of a match. It is whole when `received`, in bytes, has come to `size`.
CREATE TABLE replays (
    guid TEXT PRIMARY KEY REFERENCES matches,
    size BIGINT NOT NULL,
    received BIGINT NOT NULL,
    stored_at BIGINT NOT NULL
);

-- `data` is Base64.
CREATE TABLE replay_parts (
    guid TEXT NOT NULL REFERENCES replays,
    part BIGINT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (guid, part)
);

-- What the stats site sums and draws, copied from `matches.record`. `outcome` is 'Win', 'Loss', 'Left' or 'Cancelled'.
-- `mu` is the one that the match left them with, if `is_rated` is 1.
CREATE TABLE performances (
    account BIGINT NOT NULL REFERENCES accounts,
    ended BIGINT NOT NULL,
    playlist BIGINT NOT NULL,
    began_at BIGINT NOT NULL,
    outcome TEXT NOT NULL,
    is_rated BIGINT NOT NULL,
    mu DOUBLE PRECISION NOT NULL,
    is_mvp BIGINT NOT NULL,
    goals BIGINT NOT NULL,
    assists BIGINT NOT NULL,
    saves BIGINT NOT NULL,
    shots BIGINT NOT NULL,
    PRIMARY KEY (account, ended)
);
CREATE INDEX performances_by_end ON performances (ended);
