# The gunner is acting, with a clear shot at a squad of two. The stats are invented.
rules: shockforce
table: {width: 24, depth: 20}
state: {Initiative: Red}

profiles:
  Soldier:
    base: 1in
    stats: {Mv: 5, Df: 3, Mn: 3}
    weapons:
      - {name: Carbine, stats: {AV: 3, Range: 12}, traits: [Ranged]}

sides:
  - name: Red
    models:
      - {id: gunner, profile: Soldier, at: [5, 10]}
  - name: Blue
    models:
      - {id: boss, profile: Soldier, at: [14, 13], unit: raiders, traits: [Squad Leader]}
      - {id: raider, profile: Soldier, at: [14, 10], unit: raiders}

start: {active: gunner, done: [Move]}
