-- What `saves` held before. A milestone, where `is_milestone` is 1, is kept for longer than the rest.
CREATE TABLE earlier_saves (
    account BIGINT NOT NULL REFERENCES accounts,
    category TEXT NOT NULL,
    tick BIGINT NOT NULL,
    replaced_at BIGINT NOT NULL,
    is_milestone BIGINT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (account, category, tick)
);

-- A purchase that is sent again gets the same `products`, which is JSON. `number` counts up for each account.
CREATE TABLE purchases (
    account BIGINT NOT NULL REFERENCES accounts,
    number BIGINT NOT NULL,
    id TEXT NOT NULL,
    products TEXT NOT NULL,
    PRIMARY KEY (account, id)
);

-- Names without case or accents. `kind` is 'player' or 'club'. A backend adds those that are missing when it starts.
CREATE TABLE search_names (
    kind TEXT NOT NULL,
    owner BIGINT NOT NULL,
    folded TEXT NOT NULL,
    PRIMARY KEY (kind, owner)
);
