#!/bin/sh
# Sends each line of JSON on standard input as an event of the player named.
exec kcat -P -b "${BROKER:-localhost:9092}" -t "${GAME:-arena}.events" -k "${1:?Name the player.}" \
  -X partitioner=murmur2_random -X enable.idempotence=true
