scenarios:
  buying the pass late pays every level reached:
    - {event: match_played, with: {xp: 800}, times: 2, unlocks: {achievement: pass-free, times: 2}}
    - event: item_bought
      with: {item: winter-pass}
      unlocks:
        - {achievement: pass-premium, tier: 1, reward: {gems: 50}}
        - {achievement: pass-premium, tier: 2, reward: {gems: 150}}
    - {event: match_played, with: {xp: 1400}, unlocks: [pass-free, pass-premium]}

  experience outside the season is not counted:
    - {event: match_played, with: {xp: 400}, at: 2026-01-04}
    - {event: match_played, with: {xp: 400}, at: 2026-02-01}
    - {event: match_played, with: {xp: 400}, at: 2026-03-02, progress: {pass-free: 400}}
