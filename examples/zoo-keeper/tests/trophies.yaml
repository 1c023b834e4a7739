with: {game: g1}
scenarios:
  the first delivery is a trophy, and the second is not:
    - {event: delivered, with: {item: fish, to: penguin}, unlocks: first-day}
    - {event: delivered, with: {item: fish, to: penguin}}

  ten bananas, and only for the monkey:
    only: monkey-business
    with: {item: banana, to: monkey}
    steps:
      - {event: delivered, with: {amount: 9}}
      - {event: delivered, with: {to: elephant}}
      - {event: delivered, with: {item: peanut}, progress: {monkey-business: 9}}
      - {event: delivered, unlocks: {achievement: monkey-business, reward: {coins: 100}}}

  ten buckets, over any number of games:
    only: bucket-brigade
    with: {item: bucket}
    steps:
      - {event: delivered, times: 9}
      - {event: delivered, with: {game: g2}, unlocks: bucket-brigade}

  a huge load passes two tiers at once:
    only: [porter, armful]
    steps:
      - {event: delivered, with: {amount: 7}, times: 7}
      - event: delivered
        with: {amount: 201}
        unlocks: [armful, {achievement: porter, tier: 1}, {achievement: porter, tier: 2}]

  a salad is not the lion's favourite:
    only: [gourmet, wrong-order]
    steps:
      - event: delivered
        each: {item: [banana, peanut, fish, leaves], to: [monkey, elephant, penguin, giraffe]}
      - {event: delivered, with: {item: leaves, to: lion}, unlocks: wrong-order, progress: {gourmet: 4}}
      - {event: delivered, with: {item: steak, to: lion}, unlocks: gourmet}

  a delivery every three seconds is no rush:
    only: rush-hour
    steps:
      - {event: delivered, times: 10, every: 3s, progress: {rush-hour: 4}}
      - {event: delivered, after: 1s, unlocks: rush-hour}

  a drop starts the count again:
    only: steady-hands
    steps:
      - {event: delivered, times: 19}
      - {event: dropped, progress: {steady-hands: 0}}
      - {event: delivered, times: 20, unlocks: steady-hands}

  drops count within one game:
    - {event: dropped, times: 4}
    - {event: dropped, with: {game: g2}, times: 4}
    - {event: dropped, with: {game: g2}, unlocks: butterfingers}

  petting is counted for each animal:
    - {event: petted, each: {animal: [lion, monkey]}, times: 9, progress: {best-friend: 9, fair-share: 2}}
    - {event: petted, with: {animal: lion}, unlocks: best-friend}
    - {event: petted, with: {animal: penguin}, times: 3, unlocks: fair-share}

  a spa day is for one animal, in order:
    only: spa-day
    steps:
      - {event: petted, with: {animal: lion}}
      - {event: cleaned, with: {pen: lion}}
      - {event: delivered, with: {item: bucket, to: lion}}
      - {event: petted, with: {animal: monkey}}
      - {event: petted, with: {animal: lion}, unlocks: spa-day}

  the catch must be quick, and of the one that escaped:
    - {event: escaped, with: {animal: lion}}
    - {event: caught, with: {animal: lion}, after: 6s}
    - {event: escaped, with: {animal: penguin}}
    - event: caught
      with: {animal: penguin}
      after: 5s
      unlocks: {achievement: not-so-fast, context: {animal: penguin}}

  a caught animal is no longer loose:
    - {event: escaped, each: {animal: [lion, monkey]}}
    - {event: caught, with: {animal: lion}, after: 1m}
    - {event: escaped, with: {animal: giraffe}, progress: {stampede: 2}}
    - {event: escaped, with: {animal: lion}, unlocks: stampede}

  playing a level again adds only the stars gained:
    - {event: level_finished, with: {level: 1, stars: 2}, times: 8, progress: {star-collector: 2}}
    - {event: level_finished, with: {stars: 3}, each: {level: [1, 2, 3, 4, 5]}, unlocks: star-collector}

  a loss breaks the hat trick:
    - {event: game_ended, each: {won: [true, true, false, true, true]}}
    - {event: game_ended, with: {won: true}, unlocks: hat-trick}

  one drop spoils a perfect game, but not the next:
    only: perfect-game
    with: {stars: 3, won: true}
    steps:
      - {event: dropped}
      - {event: level_finished, each: &levels {level: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]}}
      - {event: game_ended}
      - {event: level_finished, with: {game: g2}, each: *levels, notices: {ready: perfect-game}}
      - {event: game_ended, with: {game: g2}, unlocks: perfect-game}
