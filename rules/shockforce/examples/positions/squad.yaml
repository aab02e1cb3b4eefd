# A lone sniper faces a squad of four. The stats are invented.
# The squad carries no weapons, and the sniper's shot is one die against one, once he has moved.

rules: ../..
table: {width: 30, depth: 24}
state: {Initiative: Red}

profiles:
  Raider: {base: 1in, unit: gang, stats: {Mv: 5, Df: 1, Mn: 2}}

sides:
  - name: Red
    models:
      - id: sniper
        base: 1in
        at: [2, 12]
        stats: {Mv: 5, Df: 1, Mn: 3}
        weapons: [{name: Rifle, traits: [Ranged], stats: {AV: 1, Range: 30}}]
  - name: Blue
    models:
      - {id: boss, profile: Raider, at: [20, 12], stats: {Mn: 3}, traits: [Squad Leader]}
      - {id: ace, profile: Raider, at: [20, 14]}
      - {id: bolt, profile: Raider, at: [20, 10]}
      - {id: crow, profile: Raider, at: [20, 16]}

start: {active: sniper, done: [Move]}
