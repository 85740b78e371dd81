-- For a game in company, each player with their pairs, as JSON.
ALTER TABLE games ADD COLUMN scores TEXT NOT NULL DEFAULT '[]';

-- The decks that have been played, the latest with the highest number.
CREATE TABLE decks (
    number INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    path TEXT NOT NULL
);

-- The pairs of a deck that a player is to be dealt again, the heaviest first.
CREATE TABLE missed_pairs (
    player INTEGER NOT NULL,
    deck TEXT NOT NULL,
    front TEXT NOT NULL,
    back TEXT NOT NULL,
    weight INTEGER NOT NULL,
    PRIMARY KEY (player, deck, front, back)
);
