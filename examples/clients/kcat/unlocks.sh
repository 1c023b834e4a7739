#!/bin/sh
# Prints every committed unlock as a line of JSON. Needs `laurel run --output json`.
exec kcat -C -b "${BROKER:-localhost:9092}" -t "${GAME:-arena}.unlocks" -o beginning -q -u \
  -X isolation.level=read_committed "$@"
