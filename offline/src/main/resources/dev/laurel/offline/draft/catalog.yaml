
# The facts that your game sends, and the attributes that rules may read.
events:
  login: {}
  fish_caught: {species: string, grams: int}

achievements:
  angler:
    name: Angler
    description: Catch 10 fish.
    event: fish_caught
    target: 10
    points: 10
    reward: {coins: 100}

  big-one:
    name: The Big One
    description: Catch a pike of 5 kg or more.
    event: fish_caught
    where: species == 'pike' && grams >= 5000
    points: 20

  regular:
    name: Regular
    description: Play on three days in a row.
    event: login
    streak: day
    target: 3
    points: 5
