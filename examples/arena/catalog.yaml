# A team shooter. `laurel demo` plays it.
game: arena

constants:
  weapons: [rifle, shotgun, bow, blade]
  maps: [harbor, foundry, glacier]

events:
  login: {}
  kill: {match: string, victim: string, weapon: string, headshot: {type: bool, default: false}, distance: double}
  died: {match: string}
  looted: {match: string, gems: int}
  match_ended: {match: string, map: string, won: bool}

achievements:
  hunter:
    name: Hunter
    description: Defeat 1, 10 and 25 opponents.
    icon: icons/hunter.svg
    event: kill
    tiers:
      - {target: 1, name: Rookie, points: 5, reward: {coins: 10}}
      - {target: 10, name: Hunter, points: 10, reward: {coins: 50}}
      - {target: 25, name: Apex, points: 25, reward: {coins: 200}}

  marksman:
    name: Marksman
    description: Land 3 headshots in one match.
    icon: icons/marksman.svg
    event: kill
    where: headshot
    per: match
    target: 3
    points: 15
    reward: {coins: 75}

  long-shot:
    name: Long Shot
    description: Defeat an opponent from 90 metres with the bow.
    icon: icons/long-shot.svg
    event: kill
    where: weapon == 'bow'
    max: distance
    target: 90
    hidden: true
    points: 20
    reward: {keys: 1}

  arsenal:
    name: Arsenal
    description: Defeat an opponent with every weapon.
    icon: icons/arsenal.svg
    event: kill
    distinct: weapon
    of: weapons
    points: 15
    reward: {coins: 60}

  treasure-hunter:
    name: Treasure Hunter
    description: A key for every 100 gems.
    icon: icons/treasure-hunter.svg
    event: looted
    sum: gems
    target: 100
    repeat: always
    points: 2
    reward: {keys: 1}

  daily-win:
    name: Win of the Day
    description: Win a match today.
    icon: icons/daily-win.svg
    event: match_ended
    where: won
    period: day
    repeat: each
    points: 5
    reward: {coins: 25}

  conqueror:
    name: Conqueror
    description: Win on every map.
    icon: icons/conqueror.svg
    event: match_ended
    where: won
    distinct: map
    of: maps
    points: 30
    reward: {coins: 150, keys: 1}

  first-blood:
    name: First Blood
    description: Make the first kill of a match.
    icon: icons/first-blood.svg
    event: kill
    per: match
    repeat: each
    first: 1
    points: 5
    reward: {coins: 20}

  mvp:
    name: Match MVP
    description: End a match with the most kills.
    icon: icons/mvp.svg
    event: kill
    per: match
    rank: {close: match_ended}
    points: 10
    reward: {coins: 40}

  gem-rush:
    name: Gem Rush
    description: A community goal. All who have looted are paid as the world's haul grows.
    icon: icons/gem-rush.svg
    event: looted
    sum: gems
    owner: "'world'"
    share: true
    tiers:
      - {target: 200, name: Gem Pouch, points: 5, reward: {coins: 30}}
      - {target: 5000, name: Gem Chest, points: 10, reward: {keys: 1}}
      - {target: 100000, name: Gem Vault, points: 25, reward: {keys: 5}}
