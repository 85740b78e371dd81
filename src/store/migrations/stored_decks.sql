-- The decks, the one last chosen with the highest number. `id` is in the categories of its games.
-- A deck with a `path` follows that file. A deleted one keeps only this row, for its records.
ALTER TABLE decks RENAME TO remembered_decks;
CREATE TABLE decks (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    path TEXT,
    folder TEXT,
    reading TEXT,
    front_language TEXT,
    back_language TEXT,
    deleted INTEGER NOT NULL DEFAULT 0
);
-- Until now, records and missed pairs went by the deck's name.
INSERT INTO decks (number, id, name, path) SELECT number, name, name, path FROM remembered_decks;
DROP TABLE remembered_decks;

-- In the order of their numbers. `media` is null for a pair of plain texts.
CREATE TABLE deck_pairs (
    number INTEGER PRIMARY KEY,
    deck TEXT NOT NULL,
    front TEXT NOT NULL,
    back TEXT NOT NULL,
    media TEXT
);
CREATE INDEX pairs_by_deck ON deck_pairs (deck);

-- Pictures and sounds. `stamp` tells whether the file has changed since it was copied.
CREATE TABLE deck_files (
    number INTEGER PRIMARY KEY,
    deck TEXT NOT NULL,
    name TEXT NOT NULL,
    stamp TEXT NOT NULL,
    content BLOB NOT NULL,
    UNIQUE (deck, name)
);

-- From now on a pair that the player knows keeps its row, with a weight of 0.
ALTER TABLE missed_pairs ADD COLUMN misses INTEGER NOT NULL DEFAULT 0;
UPDATE missed_pairs SET misses = weight;
