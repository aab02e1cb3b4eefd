# The bruiser has walked up to the lookout, whom a friend already touches. It may Fight with
# the bonus for ganging up, but may not Throw while in contact. The stats are invented.

rules: street-brawl
table: {width: 24, depth: 24}

profiles:
  Tough:
    base: 1in
    stats: {Move: 4, Fight: 2, Dodge: 2, Throw: 1, Wounds: 2, Faction: Rats}

sides:
  - name: Red
    models:
      - {id: bruiser, profile: Tough, at: [11, 12]}
      - {id: sidekick, profile: Tough, at: [12, 13]}
  - name: Blue
    models:
      - {id: lookout, profile: Tough, at: [12, 12], stats: {Faction: Owls}}

start: {active: bruiser, done: [Walk]}
