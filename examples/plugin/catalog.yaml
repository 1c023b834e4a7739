# A chess ladder. `climb` is the custom measure in src/.
game: ladder

events:
  rated: {rating: int, mode: string}
  season_ended: {}

achievements:
  comeback:
    name: Comeback
    description: Climb 200 points above an earlier low.
    event: rated
    custom: {name: climb, args: {value: rating}}
    by: mode
    reset: season_ended
    target: 200

  hot-week:
    name: Hot Week
    description: Climb 100 points of blitz rating within seven days.
    event: rated
    where: mode == 'blitz'
    custom: {name: climb, args: {value: rating}}
    within: 7d
    target: 100
