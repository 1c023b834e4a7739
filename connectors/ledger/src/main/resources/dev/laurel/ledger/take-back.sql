-- Only what this ledger has paid is withdrawn, and that once.
WITH taken AS (
  UPDATE laurel.unlocks AS paid
  SET taken_back = reversal.time, taken_back_by = reversal.command
  FROM json_to_recordset(?::json) AS reversal (unlock json, time timestamptz, command integer)
  WHERE paid.id = reversal.unlock ->> 'id' AND paid.taken_back IS NULL
  RETURNING paid.id, paid.player
)
INSERT INTO laurel.reward_lines (unlock_id, game, player, name, item, amount, take_back)
SELECT unlock_id, game, line.player, name, item, -amount, true
FROM taken
JOIN laurel.reward_lines AS line ON line.player = taken.player AND line.unlock_id = taken.id
