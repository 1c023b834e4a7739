achievements:
  login-streak:
    name: Keep the Forge Lit
    description: Log in every day. A streak freeze from the shop covers a missed one.
    event: login
    streak: day
    freeze: {event: item_bought, where: item == 'streak-freeze', max: 2}
    calendar: {zone: zone}
    tiers:
      - {target: 3, reward: {gems: 5}}
      - {target: 7, reward: {gems: 20}}
      - {target: 30, reward: {gems: 100, title: Firekeeper}}

  free-chest:
    name: Free Chest
    description: One every 8 hours.
    event: chest_opened
    repeat: always
    cooldown: 8h
    reward: {gold: 10}
