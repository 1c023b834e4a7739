# A story game set in a school. Most achievements are things that the player knows: the game reads
# their rewards to open dialogue and codex entries, and their context to recall how they were learned.
game: school

constants:
  keys: [nurses-office, library, rooftop, boiler-room]
  stalls: [goldfish, noodles, haunted-house]

events:
  talked: {to: string, topic: string, room: string}
  read: {document: string, room: string}
  entered: {room: string, hour: int}
  key_found: {door: string}
  stall_visited: {stall: string}
  festival_ended: {}

achievements:
  # Knowledge
  bell-rumour:
    name: {en: The Thirteenth Bell, de: Der dreizehnte Schlag}
    description: {en: Hear about the bell that rings at night., de: Erfahre von der Glocke in der Nacht.}
    event: [talked, read]
    where: topic == 'bell' || document == 'school-paper'
    capture:
      source: "event.type == 'talked' ? to : document"
      room: room
    tags: knowledge
    reward: {dialogue: [caretaker.bell], codex: [the-bell]}
  caretakers-secret:
    name: What the Caretaker Knows
    description: Ask the caretaker about the tower.
    requires: bell-rumour
    event: talked
    where: to == 'caretaker' && topic == 'tower'
    capture: {room: room}
    tags: knowledge
    reward: {dialogue: [librarian.yearbook], codex: [the-tower]}
  lost-class:
    name: The Lost Class
    description: Read the yearbook, then the register.
    requires: caretakers-secret
    sequence:
      - {event: read, where: document == 'yearbook'}
      - {event: read, where: document == 'register'}
    capture: {room: room}
    tags: knowledge
    hidden: true
    reward: {dialogue: [principal.confront, caretaker.class], codex: [class-3c]}

  # Trophies
  locksmith:
    name: Locksmith
    description: Find every key.
    event: key_found
    distinct: door
    of: keys
    points: 30
  scholar:
    name: Scholar
    description: Learn all three parts of the mystery.
    event: unlock
    where: "'knowledge' in tags"
    target: 3
    points: 30
  midnight:
    name: Midnight
    description: With every key and the whole story, stand on the roof at midnight.
    requires: [locksmith, lost-class]
    event: entered
    where: room == 'rooftop' && hour == 0
    hidden: true
    points: 50
    reward: {codex: [the-bell-ringer]}

  # The festival is forgotten when it ends, and can be lived through again.
  festival-stamps:
    name: Stamp Card
    description: Visit every stall of this festival.
    event: stall_visited
    distinct: stall
    of: stalls
    relock: festival_ended
    reward: {dialogue: [friend.fireworks]}
  fireworks:
    name: Fireworks
    description: With a full stamp card, ask your friend to the fireworks.
    requires: festival-stamps
    event: talked
    where: to == 'friend' && topic == 'fireworks'
    relock: festival_ended
    reward: {codex: [summer-night]}
  tradition:
    name: Tradition
    description: See the fireworks at two festivals.
    event: unlock
    where: achievement == 'fireworks'
    target: 2
    points: 20
