INSERT INTO laurel.take_backs (unlock_id, time, command)
SELECT unlock ->> 'id', time, command
FROM json_to_recordset(?::json) AS reversal (unlock json, time timestamptz, command integer)
ON CONFLICT (unlock_id) DO NOTHING
