-- The exercises of the Minesweeper course that each player has done.
CREATE TABLE exercises (
    number INTEGER PRIMARY KEY,
    player INTEGER NOT NULL,
    name TEXT NOT NULL,
    done_at INTEGER NOT NULL,
    UNIQUE (player, name)
);

-- The position of a puzzle that was not solved, so that it can come back.
ALTER TABLE attempts ADD COLUMN picture TEXT;
