-- Whatever was played before there were players belongs to the first, who has no name yet.
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    colour TEXT NOT NULL,
    picture INTEGER NOT NULL
);
INSERT INTO players (id, name, colour, picture) VALUES (1, '', 'blue', 0);
ALTER TABLE saves ADD COLUMN player INTEGER NOT NULL DEFAULT 1;
ALTER TABLE games ADD COLUMN player INTEGER NOT NULL DEFAULT 1;
