# The game of the browser tests. Its texts hold markup, which must stay text.
game: GAME
events:
  fed: {animal: string, amount: {type: int, default: 1}}
  swept: {cages: int}
  closed: {animal: string}
achievements:
  keeper:
    name: <b>Keeper</b> & co
    description: <img src=x onerror=alert(1)> Feed three.
    icon: keeper.svg
    tags: [<i>daily</i>]
    event: fed
    sum: amount
    target: 3
    points: 5
    capture: {animal: animal}
  sweeper:
    name: Sweeper
    icon: https://icons.invalid/sweeper.png
    event: swept
    sum: cages
    repeat: always
  secret: {name: Secret, hidden: true, event: closed}
  top: {name: Top Feeder, event: fed, per: animal, sum: amount, rank: {close: closed}}
  feast: {name: Feast, event: fed, where: animal == 'whale', sum: amount, owner: "'world'", target: 1000}
