with: {game: g1, players: 3}
scenarios:
  each award costs more to fund than the last:
    - {event: funded, with: {award: landscaper}, notices: {opened: landscaper, cost: 8}}
    - {event: funded, player: bo, with: {award: zoologist}, notices: {opened: zoologist, cost: 14}}
    - {event: funded, with: {award: manufacturer}, notices: {opened: manufacturer, cost: 20}}

  first takes 5 and second 2, whoever funded it:
    - {event: funded, player: cy, with: {award: zoologist}}
    - {event: card_resources_changed, player: [ann, bo, cy], with: {resource: animal, change: 2}}
    - {event: card_resources_changed, player: bo, with: {resource: microbe, change: 3}}
    - {event: card_resources_changed, player: cy, with: {resource: animal, change: -1}}
    - event: game_ended
      player: table
      unlocks:
        - {achievement: zoologist, player: bo, place: 1, points: 5}
        - {achievement: zoologist, player: ann, place: 2, points: 2}

  a tie shares first, and there is no second:
    - {event: funded, with: {award: manufacturer}}
    - {event: production_changed, player: [ann, bo, cy], with: {resource: steel, change: 1}}
    - {event: production_changed, player: [ann, bo], with: {resource: heat, change: 2}}
    - event: game_ended
      player: table
      unlocks:
        - {achievement: manufacturer, player: ann, place: 1, points: 5}
        - {achievement: manufacturer, player: bo, place: 1, points: 5}

  with two players only the largest group is paid:
    with: {kind: greenery, players: 2}
    steps:
      - {event: funded, with: {award: landscaper}}
      - {event: tile_placed, each: {space: [a1, a2, g1, g2, d7]}, progress: {landscaper: 2}}
      - {event: tile_placed, player: bo, each: {space: [d2, d4, d3]}, progress: {landscaper: 3}}
      - {event: game_ended, player: table, unlocks: {achievement: landscaper, player: bo, points: 5}}

  an award that no one funded pays nothing:
    - {event: card_resources_changed, with: {resource: animal, change: 9}}
    - {event: game_ended, player: table}
