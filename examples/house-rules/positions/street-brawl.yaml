# The bruiser is acting, in contact with the lookout. The stats are invented.
rules: street-brawl
table: {width: 24, depth: 24}

profiles:
  Tough: {base: 1in, stats: {Move: 4, Fight: 2, Dodge: 2, Throw: 1, Wounds: 2, Faction: Rats}}

sides:
  - {name: Red, models: [{id: bruiser, profile: Tough, at: [11, 12]}]}
  - {name: Blue, models: [{id: lookout, profile: Tough, at: [12, 12]}]}

start: {active: bruiser}
