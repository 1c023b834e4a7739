# Run these with `laurel test`. An unlock that a step does not list fails it.
scenarios:
  the tenth fish makes an angler:
    - event: fish_caught
      with: {species: perch, grams: 300}
      times: 9
      progress: {angler: 9}
    - event: fish_caught
      with: {species: perch, grams: 300}
      unlocks: angler

  only a heavy pike is the big one:
    - {event: fish_caught, with: {species: pike, grams: 4999}}
    - {event: fish_caught, with: {species: carp, grams: 9000}}
    - {event: fish_caught, with: {species: pike, grams: 5000}, unlocks: big-one}

  a missed day starts the streak again:
    - {event: login, times: 2, every: 1d}
    - {event: login, after: 2d, progress: {regular: 1}}
    - {event: login, after: 1d, times: 2, every: 1d, unlocks: regular}
