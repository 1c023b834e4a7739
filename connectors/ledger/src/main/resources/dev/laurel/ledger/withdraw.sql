-- Of the unlocks with these ids, those that are both booked and taken back, each once.
WITH taken AS (
  UPDATE laurel.unlocks AS paid
  SET taken_back = back.time, taken_back_by = back.command
  FROM laurel.take_backs AS back
  WHERE back.unlock_id = ANY (?) AND paid.id = back.unlock_id AND paid.taken_back IS NULL
  RETURNING paid.id, paid.player
)
INSERT INTO laurel.reward_lines (unlock_id, game, player, name, item, amount, take_back)
SELECT unlock_id, game, line.player, name, item, -amount, true
FROM taken
JOIN laurel.reward_lines AS line ON line.player = taken.player AND line.unlock_id = taken.id
