-- Earlier games noted neither, so they get neither mark.
ALTER TABLE games ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN no_flags INTEGER NOT NULL DEFAULT 0;

DROP INDEX standings;
CREATE INDEX standings ON games (kind, category, number, id, origin, day, outcome, assisted, time_ms,
    ended_at, moves, bbbv, solved_bbbv, slips, paused, no_flags);
