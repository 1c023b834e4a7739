with: {game: g1}
scenarios:
  a whole career ends as director:
    - {event: game_started, times: 7, every: 1d, unlocks: devoted}
    - event: delivered
      with: {item: banana, to: monkey}
      times: 20
      unlocks: [first-day, rush-hour, monkey-business, steady-hands]
    - event: delivered
      with: {item: bucket, to: elephant, amount: 30}
      unlocks: [bucket-brigade, armful, porter]
    - event: delivered
      each: {item: [peanut, steak, fish, leaves], to: [elephant, lion, penguin, giraffe]}
      unlocks: gourmet
    - {event: delivered, with: {item: leaves, to: lion}, unlocks: [wrong-order, collector]}
    - {event: cleaned, each: {pen: [monkey, elephant, lion, penguin, giraffe]}, unlocks: spotless}
    - {event: delivered, with: {item: bucket, to: lion}}
    - event: petted
      each: {animal: [lion, monkey, penguin]}
      times: 10
      unlocks: [spa-day, fair-share, best-friend]
    - {event: dropped, times: 5, unlocks: butterfingers}
    - {event: escaped, each: {animal: [lion, monkey, penguin]}, unlocks: stampede}
    - {event: caught, with: {animal: penguin}, unlocks: not-so-fast}
    - {event: game_ended, with: {won: true, score: 10000}, unlocks: high-score}
    - {event: game_ended, with: {game: g2, won: true}}
    - event: level_finished
      with: {game: g3, stars: 3, seconds: 29.5}
      each: {level: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]}
      unlocks: [sprinter, star-collector, head-keeper]
      progress: {director: 22}
    - {event: game_ended, with: {game: g3, won: true}, unlocks: [hat-trick, perfect-game, director]}
