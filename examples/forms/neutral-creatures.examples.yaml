position: positions/last-nerve.yaml

examples:
  - name: A wolf bites, and its score wins nothing
    position:
      table: {width: 24, depth: 24}
      state: {Last Round: 1}
      profiles:
        Raider: {base: 1in, stats: {Pace: 4, Nerve: 4+, Might: 1, Wounds: 1}}
      sides:
        - {name: Red, models: [{id: ann, profile: Raider, at: [10, 10]}]}
        - {name: Blue, models: [{id: bob, profile: Raider, at: [20, 20]}]}
        - {name: Wilds, models: [{id: wolf, profile: Raider, at: [11, 10]}]}
      start: {active: ann}
    steps:
      - end
      - Strike
      - roll: 6
      - removed: [ann]
      - state: {Wilds: {Score: 1}}
      - skip to: over
      - winner: draw
