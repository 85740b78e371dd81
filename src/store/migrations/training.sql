-- The first answer to each puzzle. A player's rating is worked out from these.
CREATE TABLE attempts (
    number INTEGER PRIMARY KEY,
    player INTEGER NOT NULL,
    answered_at INTEGER NOT NULL,
    fingerprint INTEGER NOT NULL,
    theme TEXT NOT NULL,
    rating INTEGER NOT NULL,
    solved INTEGER NOT NULL,
    rated INTEGER NOT NULL
);

CREATE TABLE runs (
    number INTEGER PRIMARY KEY,
    player INTEGER NOT NULL,
    ended_at INTEGER NOT NULL,
    solved INTEGER NOT NULL
);

-- Why a game was lost. `ended_at` tells whether it was undone and lost anew since.
CREATE TABLE losses (
    game INTEGER PRIMARY KEY,
    ended_at INTEGER NOT NULL,
    cause TEXT NOT NULL,
    due INTEGER NOT NULL
);
