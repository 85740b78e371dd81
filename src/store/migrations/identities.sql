-- The name in an imported replay.
ALTER TABLE games ADD COLUMN recorded_by TEXT;

-- It holds every column, so it answers alone, and a salvage can read the games from it.
DROP INDEX standings;
CREATE INDEX standings ON games (player, kind, category, number, id, origin, day, outcome, assisted,
    time_ms, ended_at, moves, bbbv, solved_bbbv, slips, paused, no_flags, recorded_by, scores);

-- Finds the games that an imported one may be a copy of.
CREATE INDEX times ON games (time_ms);

-- Games that have ended, though a restored backup still had them as saves.
CREATE TABLE ended_saves (id INTEGER PRIMARY KEY);

-- The text of the settings file. Only a backup has a row.
CREATE TABLE settings (text TEXT NOT NULL);
