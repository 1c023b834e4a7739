with: {game: g1}
scenarios:
  the first valid claim wins, not the first to qualify:
    with: {kind: city, milestone: mayor}
    steps:
      - {event: tile_placed, each: {space: [a3, b5, d4]}, notices: {ready: mayor}}
      - {event: tile_placed, player: bo, each: {space: [e3, g1]}}
      - {event: claimed, player: bo, notices: {refused: mayor, reason: not_ready}}
      - {event: tile_placed, player: bo, with: {space: c3}, notices: {ready: mayor}}
      - {event: claimed, player: bo, unlocks: {achievement: mayor, points: 5, cost: 8}}
      - {event: claimed, notices: {refused: mayor, reason: taken}}

  a resource that is spent is no longer a kind:
    - {event: card_resources_changed, with: {change: 1}, each: {resource: [animal, microbe, floater]}}
    - {event: card_resources_changed, with: {resource: floater, change: -1}, progress: {trader: 2}}
    - {event: claimed, with: {milestone: trader}}
    - {event: card_resources_changed, with: {resource: science, change: 2}}
    - {event: claimed, with: {milestone: trader}, unlocks: trader}

  the geologist's tiles lie on or next to volcanoes:
    with: {kind: greenery, milestone: geologist}
    steps:
      - {event: tile_placed, each: {space: [b1, d4, g4]}, progress: {geologist: 2}}
      - {event: tile_placed, with: {space: a1, kind: ocean}, progress: {geologist: 2}}
      - {event: tile_placed, with: {space: d2}, notices: {ready: geologist}}
      - {event: claimed, unlocks: geologist}

  a game has three milestones, and the next game three more:
    - {event: card_played, with: {science_tags: 2}, times: 2}
    - {event: production_changed, each: {resource: [steel, titanium], change: [4, 2]}}
    - {event: tile_placed, player: bo, with: {kind: city}, each: {space: [a1, d1, f5]}}
    - {event: claimed, each: {milestone: [researcher, metallurgist]}, unlocks: [researcher, metallurgist]}
    - {event: claimed, player: bo, with: {milestone: mayor}, unlocks: {achievement: mayor, cost: 8}}
    - event: claimed
      player: bo
      with: {milestone: geologist}
      notices: {refused: geologist, reason: pool_empty}
    - {event: card_played, with: {game: g2, science_tags: 4}}
    - {event: claimed, with: {game: g2, milestone: researcher}, unlocks: {achievement: researcher, scope: g2}}
