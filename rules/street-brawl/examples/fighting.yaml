position:                       # shared by every example in the file
  table: {width: 24, depth: 24}
  profiles:
    Tough: {base: 1in, stats: {Move: 4, Fight: 2, Dodge: 2, Throw: 1, Wounds: 2, Faction: Rats}}
  sides:
    - name: Red
      models:
        - {id: bruiser, profile: Tough, at: [11, 12]}
        - {id: sidekick, profile: Tough, at: [2, 2]}
    - name: Blue
      models:
        - {id: lookout, profile: Tough, at: [12, 12]}
  start: {active: bruiser, done: [Walk]}

examples:
  - name: A friend in contact adds 1
    change: {sidekick: {at: [12, 13]}}
    steps:
      - illegal: {Throw: not in contact}
      - Fight                   # the one target is taken without asking
      - roll: 7
      - roll: 4
      - log: "Fight: 7 + 2 Fight + 1 Gang Up = 10 against 4 + 2 Dodge = 6"
      - state: {lookout: {Wounds Lost: 1}}
