-- The rows stay, under no player, so that totals hold and no id is paid again.
WITH earlier AS (
  SELECT paid.id, paid.player
  FROM json_to_recordset(?::json) AS erase (game text, player text, time timestamptz, command integer)
  JOIN laurel.unlocks AS paid ON paid.player = erase.player AND paid.game = erase.game
  -- A row of release 0.1.0 is of a later life only if it is both dated and booked after the erase.
  WHERE coalesce(paid.life < erase.command, least(paid.time, paid.paid_at) <= erase.time)
), forgotten AS (
  UPDATE laurel.unlocks AS paid
  SET player = '', owner = nullif(paid.owner, paid.player), event = NULL, context = '{}',
    scope = array_replace(paid.scope, paid.player, '')
  FROM earlier
  WHERE paid.id = earlier.id
)
UPDATE laurel.reward_lines AS line
SET player = ''
FROM earlier
WHERE line.player = earlier.player AND line.unlock_id = earlier.id
