# The milestones and awards of a board game about settling Mars. The map is in board.yaml.
game: mars

events:
  tile_placed: {game: string, space: string, kind: string}
  card_played: {game: string, science_tags: {type: int, default: 0}}
  card_resources_changed: {game: string, resource: string, change: int}
  production_changed: {game: string, resource: string, change: int}
  claimed: {game: string, milestone: string}
  funded: {game: string, award: string}
  game_ended: {game: string, players: int}

pools:
  milestones: {costs: [8, 8, 8]}
  awards: {costs: [8, 14, 20]}

achievements:
  # A milestone goes to the first valid claim. Its `ready` notice lights the button.
  mayor:
    <<: &milestone {per: game, repeat: each, first: 1, pool: milestones, points: 5, tags: milestone}
    name: Mayor
    description: Own 3 cities.
    icon: icons/mayor.svg
    event: tile_placed
    where: kind == 'city'
    target: 3
    when: {event: claimed, where: milestone == 'mayor'}
  researcher:
    <<: *milestone
    name: Researcher
    description: Have 4 science tags in play.
    icon: icons/researcher.svg
    event: card_played
    sum: science_tags
    target: 4
    when: {event: claimed, where: milestone == 'researcher'}
  trader:
    <<: *milestone
    name: Trader
    description: Have 3 kinds of resource on your cards.
    icon: icons/trader.svg
    event: card_resources_changed
    sum: change
    by: resource
    each: value > 0
    target: 3
    when: {event: claimed, where: milestone == 'trader'}
  metallurgist:
    <<: *milestone
    name: Metallurgist
    description: Have 6 steel and titanium production together.
    icon: icons/metallurgist.svg
    event: production_changed
    where: resource in ['steel', 'titanium']
    sum: change
    target: 6
    when: {event: claimed, where: milestone == 'metallurgist'}
  geologist:
    <<: *milestone
    name: Geologist
    description: Own 3 tiles on or next to volcanic areas.
    icon: icons/geologist.svg
    event: tile_placed
    where: kind != 'ocean' && (space in volcanic || neighbours[space].exists(n, n in volcanic))
    distinct: space
    target: 3
    when: {event: claimed, where: milestone == 'geologist'}

  # An award pays at the end, if someone has funded it. Oceans belong to no one.
  zoologist:
    <<: &award {per: game, pool: awards, tags: award}
    name: Zoologist
    description: Have the most animals and microbes.
    icon: icons/zoologist.svg
    event: card_resources_changed
    where: resource in ['animal', 'microbe']
    sum: change
    rank:
      <<: &podium {close: game_ended, places: "players > 2 ? 2 : 1", points: [5, 2]}
      open: {event: funded, where: award == 'zoologist'}
  manufacturer:
    <<: *award
    name: Manufacturer
    description: Have the most steel and heat production.
    icon: icons/manufacturer.svg
    event: production_changed
    where: resource in ['steel', 'heat']
    sum: change
    rank:
      <<: *podium
      open: {event: funded, where: award == 'manufacturer'}
  landscaper:
    <<: *award
    name: Landscaper
    description: Own the largest connected group of tiles.
    icon: icons/landscaper.svg
    event: tile_placed
    where: kind != 'ocean'
    connected: {node: space, links: "neighbours[space]"}
    rank:
      <<: *podium
      open: {event: funded, where: award == 'landscaper'}
