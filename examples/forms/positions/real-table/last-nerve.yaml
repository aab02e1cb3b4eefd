# Invented stats. Ann is acting, on a table with no coordinates.
profiles:
  Raider: {base: 1in, stats: {Pace: 4, Nerve: 4+, Might: 2, Wounds: 9}}
sides:
  - {name: Red, models: [{id: ann, profile: Raider}]}
  - {name: Blue, models: [{id: bob, profile: Raider}]}
start: {active: ann}
