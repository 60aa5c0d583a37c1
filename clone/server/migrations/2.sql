-- The kinds of item. A row is never removed, so that an id keeps its meaning.
CREATE TABLE products (
    id BIGINT PRIMARY KEY,
    slot TEXT NOT NULL,
    asset TEXT NOT NULL,
    label TEXT NOT NULL,
    quality BIGINT NOT NULL,
    colour BIGINT NOT NULL,
    paintable BIGINT NOT NULL,
    drops BIGINT NOT NULL,
    UNIQUE (slot, asset)
);

-- `number` counts up for each account.
CREATE TABLE items (
    instance TEXT PRIMARY KEY,
    account BIGINT NOT NULL REFERENCES accounts,
    number BIGINT NOT NULL,
    product BIGINT NOT NULL REFERENCES products,
    paint BIGINT NOT NULL,
    added_at BIGINT NOT NULL,
    seen BIGINT NOT NULL,
    worn BIGINT NOT NULL
);
CREATE INDEX items_by_account ON items (account, number);

CREATE TABLE experience (
    account BIGINT PRIMARY KEY REFERENCES accounts,
    xp BIGINT NOT NULL
);

CREATE TABLE wallets (
    account BIGINT NOT NULL REFERENCES accounts,
    currency BIGINT NOT NULL,
    amount BIGINT NOT NULL CHECK (amount >= 0),
    PRIMARY KEY (account, currency)
);

-- Every change to a wallet. `number` counts up for each account.
CREATE TABLE ledger (
    account BIGINT NOT NULL REFERENCES accounts,
    number BIGINT NOT NULL,
    currency BIGINT NOT NULL,
    amount BIGINT NOT NULL,
    balance BIGINT NOT NULL,
    cause TEXT NOT NULL,
    done_at BIGINT NOT NULL,
    PRIMARY KEY (account, number)
);

-- `gift` is JSON.
CREATE TABLE codes (
    code TEXT PRIMARY KEY,
    gift TEXT NOT NULL,
    uses BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    created_at BIGINT NOT NULL
);

CREATE TABLE redemptions (
    code TEXT NOT NULL REFERENCES codes,
    account BIGINT NOT NULL REFERENCES accounts,
    PRIMARY KEY (code, account)
);

-- One row: what the featured page follows from, and the hundredths that are taken off every price in Credits.
CREATE TABLE shop (
    seed BIGINT NOT NULL,
    sale BIGINT NOT NULL
);

-- Those that an admin has added to the featured page. `goods` is JSON.
CREATE TABLE offers (
    id BIGINT PRIMARY KEY,
    title TEXT NOT NULL,
    goods TEXT NOT NULL,
    price BIGINT NOT NULL,
    ends_at BIGINT NOT NULL
);

-- `bracket` is the protocol's Bracket, as JSON. `slot` is the time in the daily schedule that it stands for, or 0.
CREATE TABLE tournaments (
    id BIGINT PRIMARY KEY,
    slot BIGINT NOT NULL,
    ended_at BIGINT NOT NULL,
    password TEXT NOT NULL,
    bracket TEXT NOT NULL
);
CREATE INDEX tournaments_by_end ON tournaments (ended_at);
CREATE INDEX tournaments_by_slot ON tournaments (slot);

-- How far each player came. A row and its payout are one transaction, so that is paid once.
CREATE TABLE placings (
    account BIGINT NOT NULL REFERENCES accounts,
    tournament BIGINT NOT NULL REFERENCES tournaments,
    title TEXT NOT NULL,
    done_at BIGINT NOT NULL,
    season BIGINT NOT NULL,
    rounds BIGINT NOT NULL,
    rounds_won BIGINT NOT NULL,
    credits BIGINT NOT NULL,
    bonus BIGINT NOT NULL,
    -- The rank at which it counts towards a title, or -1.
    title_rank BIGINT NOT NULL,
    PRIMARY KEY (account, tournament)
);

CREATE TABLE tournament_bans (
    account BIGINT PRIMARY KEY REFERENCES accounts,
    level BIGINT NOT NULL,
    ends_at BIGINT NOT NULL
);

-- `stats` is the protocol's CareerStats, as JSON. A club whose last member has left keeps its id, and loses its keys.
CREATE TABLE clubs (
    id BIGINT PRIMARY KEY,
    name TEXT NOT NULL,
    tag TEXT NOT NULL,
    primary_colour BIGINT NOT NULL,
    accent_colour BIGINT NOT NULL,
    owner BIGINT NOT NULL REFERENCES accounts,
    created_at BIGINT NOT NULL,
    stats TEXT NOT NULL
);

CREATE TABLE club_keys (
    name_key TEXT PRIMARY KEY,
    club BIGINT NOT NULL REFERENCES clubs
);

CREATE TABLE club_members (
    account BIGINT PRIMARY KEY REFERENCES accounts,
    club BIGINT NOT NULL REFERENCES clubs,
    joined_at BIGINT NOT NULL
);
CREATE INDEX club_members_by_club ON club_members (club);

CREATE TABLE club_invites (
    account BIGINT NOT NULL REFERENCES accounts,
    club BIGINT NOT NULL REFERENCES clubs,
    sender BIGINT NOT NULL REFERENCES accounts,
    expires_at BIGINT NOT NULL,
    PRIMARY KEY (account, club)
);
