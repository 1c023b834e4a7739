with: {match: m1}
scenarios:
  each rank of hunter pays its own reward:
    only: hunter
    steps:
      - {event: kill, unlocks: {achievement: hunter, tier: 1, reward: {coins: 10}}}
      - {event: kill, times: 8, progress: {hunter: 9}}
      - {event: kill, unlocks: {achievement: hunter, tier: 2, reward: {coins: 50}}}
      - {event: kill, times: 15, unlocks: {achievement: hunter, tier: 3, points: 25}}

  headshots count within one match:
    only: marksman
    with: {headshot: true}
    steps:
      - {event: kill, times: 2}
      - {event: kill, with: {match: m2}, times: 2}
      - {event: kill, with: {match: m2, headshot: false}}
      - {event: kill, with: {match: m2}, unlocks: {achievement: marksman, scope: m2}}

  a resent kill counts once:
    only: marksman
    steps:
      - {event: kill, with: {headshot: true}, id: k1, times: 3, every: 0s, progress: {marksman: 1}}

  a long shot needs the bow:
    only: long-shot
    steps:
      - {event: kill, with: {weapon: rifle, distance: 200}}
      - {event: kill, with: {weapon: bow, distance: 89.9}}
      - {event: kill, with: {weapon: bow, distance: 90}, unlocks: long-shot}

  the arsenal is the four listed weapons:
    only: arsenal
    steps:
      - {event: kill, each: {weapon: [rifle, rifle, shotgun, bow, fists]}, progress: {arsenal: 3}}
      - {event: kill, with: {weapon: blade}, unlocks: arsenal}

  spare gems count towards the next key:
    only: treasure-hunter
    steps:
      - event: looted
        with: {gems: 250}
        unlocks: {achievement: treasure-hunter, times: 2}
        progress: {treasure-hunter: 50}

  one win pays each day, and three maps make a conqueror:
    only: [daily-win, conqueror]
    with: {won: true}
    steps:
      - {event: match_ended, with: {map: harbor}, unlocks: daily-win}
      - {event: match_ended, with: {match: m2, map: foundry}}
      - {event: match_ended, with: {match: m3, map: glacier, won: false}, after: 1d}
      - {event: match_ended, with: {match: m4, map: glacier}, unlocks: [daily-win, conqueror]}

  each match has one first blood:
    only: first-blood
    steps:
      - {event: kill, player: bo, unlocks: {achievement: first-blood, scope: m1, place: 1}}
      - {event: kill, notices: {refused: first-blood, reason: taken}}
      - {event: kill, with: {match: m2}, unlocks: {achievement: first-blood, scope: m2}}

  the most kills make the MVP when the match ends, and a tie shares it:
    only: mvp
    steps:
      - {event: kill, player: [ann, bo, bo]}
      - {event: match_ended, unlocks: {achievement: mvp, player: bo, place: 1}}
      - {event: match_ended, player: bo}
      - {event: kill, player: [ann, cy], with: {match: m2}}
      - event: match_ended
        with: {match: m2}
        unlocks: [{achievement: mvp, player: ann}, {achievement: mvp, player: cy}]

  the community goal pays all who have looted so far:
    only: gem-rush
    steps:
      - {event: kill, player: di}
      - {event: looted, with: {gems: 199}, progress: {gem-rush: {holder: world, value: 199}}}
      - event: looted
        player: bo
        with: {gems: 1}
        unlocks:
          - {achievement: gem-rush, owner: world, tier: 1, player: ann}
          - {achievement: gem-rush, owner: world, tier: 1, player: bo}
      - event: looted
        player: cy
        with: {gems: 4800}
        unlocks:
          - {achievement: gem-rush, tier: 2, player: ann}
          - {achievement: gem-rush, tier: 2, player: bo}
          - {achievement: gem-rush, tier: 2, player: cy}
