game: old-realm
settle: 200ms

events:
  step: {n: int, tile: string, next: [string]}
  checked: {}
  won: {}
  fed: {}
  caught: {fish: string}
  dug: {}
  landed: {}
  kill: {match: string, helpers: [string]}
  lap: {match: string, seconds: int}
  bought: {match: string, relic: string}
  ended: {match: string}
  gem: {guild: string}
  ore: {}
  stood: {}
  marched: {pause: {type: int, default: 0}}

pools:
  relics: {costs: [10, 25]}

achievements:
  count: {event: step, target: 3, tags: [measure]}
  sum: {event: step, sum: n, target: 15, tags: [measure]}
  max: {event: step, max: n, target: 9, when: checked, tags: [measure]}
  min: {stats: {low: {event: step, min: n}}, progress: low == 2, when: checked, tags: [measure]}
  latest: {stats: {last: {event: step, latest: n}}, progress: last == 2, when: checked, tags: [measure]}
  distinct: {event: step, distinct: tile, target: 3, tags: [measure]}
  streak: {event: step, streak: day, target: 3, tags: [measure]}
  sequence:
    sequence: [{event: step, where: n == 9}, {event: step, where: n == 2}, {event: step, where: n == 4}]
    tags: [measure]
  connected: {event: step, connected: {node: tile, links: next}, target: 3, tags: [measure]}
  custom: {event: step, custom: {name: tally, args: {pause: "0"}}, target: 3, tags: [measure]}
  keyed: {event: step, by: tile, each: value, target: 3, tags: [measure]}
  within: {event: step, within: 3d, target: 3, tags: [measure]}
  gap: {event: step, gap: 2d, target: 3, tags: [measure]}
  collector: {event: unlock, where: "'measure' in tags", target: 13, reward: {coins: 1}}
  daily: {event: step, period: day, repeat: each, reward: {coins: 2}}

  triple: {event: won, target: 3, points: 10, reward: {coins: 100}}
  champion: {event: won, tiers: [5, 10], reward: {coins: 50}}
  feast: {event: fed, target: 10, repeat: always, reward: {coins: 7}}
  angler: {event: caught, repeat: always, capture: {fish: fish}, reward: {coins: 3}}
  digger: {event: dug, target: 2, reward: {coins: 5}}

  first-spade: {event: dug, first: 1, reward: {coins: 500}}
  catch-of-the-day: {event: caught, period: day, rank: {places: 2, points: [30, 10]}}
  pioneer: {event: landed, first: 3, reward: {coins: 1000}}
  mvp: {event: kill, per: match, rank: {close: ended}, reward: {coins: 200}}
  wingman: {event: kill, for: helpers, target: 2}
  fastest: {event: lap, sum: seconds, per: match, rank: {close: ended, order: lowest}, reward: {coins: 300}}
  sword: {event: bought, where: relic == 'sword', per: match, repeat: each, pool: relics}
  shield: {event: bought, where: relic == 'shield', per: match, repeat: each, pool: relics}
  guild-hall: {event: gem, owner: guild, target: 3}
  guild-goal: {event: gem, owner: guild, share: true, target: 3, reward: {coins: 40}}
  world-goal: {event: ore, owner: "'world'", share: true, target: 3, reward: {coins: 60}}
  sentry: {event: stood, hold: 100ms}

  # The last deploy added what follows.
  veteran: {event: marched, custom: {name: tally, args: {pause: pause}}, target: 3, reward: {coins: 20}}
  vanguard: {event: marched, target: 4, first: 1, reward: {coins: 400}}
