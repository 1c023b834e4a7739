# An arcade game: carry food and water around a zoo before the animals lose patience.
# A game is a run of levels. 25 trophies.
game: zoo-keeper

constants:
  animals: [monkey, elephant, lion, penguin, giraffe]
  favourite: {monkey: banana, elephant: peanut, lion: steak, penguin: fish, giraffe: leaves}

events:
  game_started: {game: string}
  delivered: {game: string, item: string, to: string, amount: {type: int, default: 1}}
  dropped: {game: string, item: string}
  cleaned: {game: string, pen: string}
  escaped: {game: string, animal: string}
  caught: {game: string, animal: string}
  petted: {game: string, animal: string}
  level_finished: {game: string, level: int, seconds: double, stars: int}
  game_ended: {game: string, won: bool, score: int}

achievements:
  # Deliveries
  first-day:
    name: First Day
    description: Make a delivery.
    event: delivered
    points: 5
  monkey-business:
    name: Monkey Business
    description: Deliver 10 bananas to the monkey.
    event: delivered
    where: item == 'banana' && to == 'monkey'
    sum: amount
    target: 10
    points: 10
    reward: {coins: 100}
  bucket-brigade:
    name: Bucket Brigade
    description: Deliver 10 buckets.
    event: delivered
    where: item == 'bucket'
    sum: amount
    target: 10
    points: 10
    reward: {coins: 100}
  porter:
    name: Porter
    description: Deliver 50, 250 and 1,000 things.
    event: delivered
    sum: amount
    tiers:
      - {target: 50, name: Bronze Barrow, points: 5}
      - {target: 250, name: Silver Barrow, points: 15}
      - {target: 1000, name: Golden Barrow, points: 40, reward: {skin: golden-barrow}}
  armful:
    name: Armful
    description: Deliver 8 things at once.
    event: delivered
    max: amount
    target: 8
    points: 10
  gourmet:
    name: Gourmet
    description: Bring every animal its favourite food.
    event: delivered
    where: to in favourite && item == favourite[to]
    distinct: to
    of: animals
    points: 20
  wrong-order:
    name: I Did Not Order This
    description: Serve the lion a salad.
    event: delivered
    where: item == 'leaves' && to == 'lion'
    hidden: true
    points: 5
  rush-hour:
    name: Rush Hour
    description: Make 5 deliveries within 10 seconds.
    event: delivered
    within: 10s
    target: 5
    points: 15
  steady-hands:
    name: Steady Hands
    description: Make 20 deliveries in a row without dropping anything.
    event: delivered
    reset: dropped
    target: 20
    points: 20
  butterfingers:
    name: Butterfingers
    description: Drop 5 things in one game.
    event: dropped
    per: game
    target: 5
    hidden: true
    points: 5

  # Care
  best-friend:
    name: Best Friend
    description: Pet the same animal 10 times.
    event: petted
    by: animal
    target: 10
    points: 10
  fair-share:
    name: Fair Share
    description: Pet three animals 3 times each.
    event: petted
    by: animal
    each: value >= 3
    target: 3
    points: 10
  spotless:
    name: Spotless
    description: Clean every pen in one game.
    event: cleaned
    per: game
    distinct: pen
    of: animals
    points: 15
  spa-day:
    name: Spa Day
    description: Clean an animal's pen, bring it a bucket, then pet it.
    per: game
    sequence:
      - {event: cleaned, by: pen}
      - {event: delivered, where: item == 'bucket', by: to}
      - {event: petted, by: animal}
    points: 15
  not-so-fast:
    name: Not So Fast
    description: Catch an animal within 5 seconds of its escape.
    sequence: [escaped, caught]
    by: animal
    within: 5s
    capture: {animal: animal}
    points: 15
  stampede:
    name: Stampede
    description: Have three animals loose at once.
    event: escaped
    per: game
    distinct: animal
    forget: {event: caught, key: animal}
    target: 3
    hidden: true
    points: 5

  # Levels and games
  head-keeper:
    name: Head Keeper
    description: Finish level 10.
    event: level_finished
    max: level
    target: 10
    points: 20
  sprinter:
    name: Sprinter
    description: Finish a level in under 30 seconds.
    event: level_finished
    where: seconds < 30
    points: 10
  star-collector:
    name: Star Collector
    description: Hold 15 stars, counting your best on each level.
    event: level_finished
    max: stars
    by: level
    each: value
    target: 15
    points: 20
  high-score:
    name: High Score
    description: End a game with 10,000 points.
    event: game_ended
    max: score
    target: 10000
    points: 20
  hat-trick:
    name: Hat Trick
    description: Win three games in a row.
    event: game_ended
    where: won
    reset: {event: game_ended, where: "!won"}
    target: 3
    points: 25
  devoted:
    name: Devoted
    description: Open the zoo on 7 days in a row.
    event: game_started
    streak: day
    target: 7
    points: 25
  perfect-game:
    name: Perfect Game
    description: Win with three stars on all ten levels, with nothing dropped and no escape.
    per: game
    stats:
      flawless: {event: level_finished, where: stars == 3, distinct: level}
      mishaps: {event: [dropped, escaped]}
    progress: flawless >= 10 && mishaps == 0
    when: {event: game_ended, where: won}
    points: 100
    reward: {skin: golden-overalls}

  # Trophies for trophies
  collector:
    name: Collector
    description: Earn 10 different trophies.
    event: unlock
    distinct: achievement
    target: 10
    points: 25
  director:
    name: Zoo Director
    description: Earn every other trophy.
    event: unlock
    distinct: achievement
    target: 24
    points: 100
    reward: {title: Director}
