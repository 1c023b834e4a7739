scenarios:
  a freeze covers one missed day:
    - {event: login, times: 2, every: 1d}
    - {event: item_bought, with: {item: streak-freeze}}
    - {event: login, after: 2d, unlocks: {achievement: login-streak, tier: 1}}
    - {event: login, after: 2d, progress: {login-streak: 1}}

  days are the player's own:
    with: {zone: Asia/Tokyo}
    steps:
      - {event: login, at: 2026-01-06T03:30+09:00}
      - {event: login, after: 1h, progress: {login-streak: 2}}

  the chest refills in eight hours:
    - {event: chest_opened, unlocks: free-chest}
    - {event: chest_opened, after: 7h}
    - {event: chest_opened, after: 1h, unlocks: free-chest}
