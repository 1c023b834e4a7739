# Matches bring experience, and quests bring their points. Buying the premium track pays its levels so far.
achievements:
  pass-free:
    <<: &season {from: 2026-01-05, until: 2026-03-02}
    name: Winter Pass
    stats: &experience
      played: {event: match_played, sum: xp}
      quests: {event: unlock, sum: points}
    progress: played + quests
    tiers:
      - {target: 500, reward: {gold: 100}}
      - {target: 1500, reward: {gold: 300}}
      - {target: 3000, reward: {skin: frost-hammer}}

  pass-premium:
    <<: *season
    name: Winter Pass, Premium
    stats:
      <<: *experience
      bought: {event: item_bought, where: item == 'winter-pass'}
    progress: "bought > 0 ? played + quests : 0"
    tiers:
      - {target: 500, reward: {gems: 50}}
      - {target: 1500, reward: {gems: 150}}
      - {target: 3000, reward: {skin: aurora-wings}}
