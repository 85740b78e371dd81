-- Games in progress.
CREATE TABLE saves (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    played_at INTEGER NOT NULL,
    unreadable INTEGER NOT NULL DEFAULT 0
);

-- A save's transcript, in the pieces in which it was written. `start` counts bytes.
CREATE TABLE pieces (
    game INTEGER NOT NULL,
    start INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (game, start)
) WITHOUT ROWID;

-- Finished games, numbered in the order in which they first ended.
CREATE TABLE games (
    number INTEGER PRIMARY KEY,
    id INTEGER NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    category TEXT NOT NULL,
    ended_at INTEGER NOT NULL,
    origin TEXT NOT NULL,
    day INTEGER,
    outcome TEXT NOT NULL,
    assisted INTEGER NOT NULL,
    time_ms INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    bbbv INTEGER,
    solved_bbbv INTEGER,
    slips INTEGER
);
CREATE INDEX standings ON games (kind, category, number, id, origin, day, outcome, assisted, time_ms,
    ended_at, moves, bbbv, solved_bbbv, slips);
CREATE INDEX dailies ON games (kind, day) WHERE day IS NOT NULL;

-- A finished game's transcript, compressed with zlib.
CREATE TABLE recordings (
    number INTEGER PRIMARY KEY,
    transcript BLOB NOT NULL
);
