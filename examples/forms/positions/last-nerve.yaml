# Invented stats. Ann is acting, and touches Bob.
table: {width: 24, depth: 24}
profiles:
  Raider: {base: 1in, stats: {Pace: 4, Nerve: 4+, Might: 2, Wounds: 9}}
sides:
  - name: Red
    models:
      - {id: ann, profile: Raider, at: [10, 10]}
      - {id: cy, profile: Raider, at: [4, 10]}
      - {id: di, profile: Raider, at: [4, 14]}
  - name: Blue
    models:
      - {id: bob, profile: Raider, at: [11, 10]}
      - {id: eli, profile: Raider, at: [10, 16]}
start: {active: ann}
