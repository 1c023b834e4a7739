-- `life` is the command that last erased the player before the unlock, or 0. Earlier rows have none.
ALTER TABLE laurel.unlocks
  ADD COLUMN life integer,
  ADD COLUMN taken_back timestamptz,
  ADD COLUMN taken_back_by integer;

-- Also those of unlocks that are not here. A merged guest's may yet come, from another partition.
CREATE TABLE laurel.take_backs (
  unlock_id text COLLATE "C" PRIMARY KEY,
  time      timestamptz NOT NULL,
  command   integer NOT NULL
);

-- A take-back books its unlock's lines again, with the opposite amounts.
ALTER TABLE laurel.reward_lines ADD COLUMN take_back boolean NOT NULL DEFAULT false;

CREATE OR REPLACE VIEW laurel.scores AS
  SELECT game, player, count(*) AS unlocks, sum(points) AS points
  FROM laurel.unlocks
  WHERE taken_back IS NULL
  GROUP BY game, player;
