scenarios:
  knowledge remembers who told it, and where:
    - {event: talked, with: {to: mika, topic: lunch, room: canteen}}
    - event: talked
      with: {to: mika, topic: bell, room: canteen}
      unlocks:
        achievement: bell-rumour
        context: {source: mika, room: canteen}
        reward: {dialogue: [caretaker.bell], codex: [the-bell]}
    - {event: read, with: {document: school-paper, room: library}}

  the same knowledge can come from the paper:
    - event: read
      with: {document: school-paper, room: library}
      unlocks: {achievement: bell-rumour, context: {source: school-paper, room: library}}

  the mystery opens in order:
    - &ask {event: talked, with: {to: caretaker, topic: tower, room: shed}}
    - {event: read, with: {document: yearbook}}
    - {event: talked, with: {to: mika, topic: bell}, unlocks: bell-rumour}
    - {<<: *ask, unlocks: caretakers-secret}
    - {event: read, with: {document: register}, progress: {lost-class: 0}}
    - {event: read, each: {document: [yearbook, register]}, unlocks: [lost-class, scholar]}
    - &roof {event: entered, with: {room: rooftop, hour: 0}}
    - {event: key_found, each: {door: [library, library, rooftop, boiler-room]}, progress: {locksmith: 3}}
    - {event: key_found, with: {door: nurses-office}, unlocks: locksmith}
    - {<<: *roof, unlocks: midnight}

  stamps do not carry over to the next festival:
    - {event: stall_visited, each: {stall: [goldfish, noodles]}}
    - {event: festival_ended}
    - {event: stall_visited, with: {stall: haunted-house}, progress: {festival-stamps: 1}}

  the festival is forgotten, and begins anew:
    - &stalls
      event: stall_visited
      each: {stall: [goldfish, noodles, haunted-house]}
      unlocks: festival-stamps
    - &invite {event: talked, with: {to: friend, topic: fireworks}, unlocks: fireworks}
    - {event: festival_ended, notices: [{relocked: festival-stamps}, {relocked: fireworks}]}
    - {<<: *invite, after: 365d, unlocks: []}
    - *stalls
    - {<<: *invite, unlocks: [{achievement: fireworks, occurrence: 2}, tradition]}
