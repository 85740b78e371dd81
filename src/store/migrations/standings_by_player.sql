DROP INDEX standings;
CREATE INDEX standings ON games (player, kind, category, number, id, origin, day, outcome, assisted,
    time_ms, ended_at, moves, bbbv, solved_bbbv, slips, paused, no_flags);
