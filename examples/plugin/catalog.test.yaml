with: {mode: rapid}
scenarios:
  the climb is from the lowest point before it:
    - {event: rated, each: {rating: [1500, 1300, 1450, 1400]}, progress: {comeback: 150}}
    - {event: rated, with: {rating: 1500}, unlocks: comeback}

  modes and seasons are kept apart:
    - {event: rated, each: {rating: [1200, 1500], mode: [rapid, classical]}}
    - {event: season_ended}
    - {event: rated, with: {rating: 1500}, progress: {comeback: 0}}

  an old low does not make a hot week:
    with: {mode: blitz}
    steps:
      - {event: rated, each: {rating: [1400, 1450, 1500]}, every: 4d, progress: {hot-week: 50}}
      - {event: rated, with: {rating: 1550}, after: 1d, unlocks: hot-week}
