WITH added AS (
  INSERT INTO laurel.unlocks (
    id, game, player, owner, achievement, tier, scope, occurrence, time, event, progress, points,
    reward, tags, place, cost, context, sequence, source, life)
  SELECT
    id, game, player, owner, achievement, tier, scope, occurrence, time, event, progress, points,
    reward, tags, place, cost, context, sequence, source, life
  FROM json_populate_recordset(NULL::laurel.unlocks, ?::json)
  ON CONFLICT (id) DO NOTHING
  RETURNING id, game, player, reward
)
INSERT INTO laurel.reward_lines (unlock_id, game, player, name, item, amount)
SELECT id, game, player, name, NULL, value::numeric
FROM added, jsonb_each(reward) AS entry (name, value)
WHERE jsonb_typeof(value) = 'number'
UNION ALL
SELECT id, game, player, name, item, 1
FROM added, jsonb_each(reward) AS entry (name, value),
  jsonb_array_elements_text('[]'::jsonb || value) AS items (item)
WHERE jsonb_typeof(value) <> 'number'
