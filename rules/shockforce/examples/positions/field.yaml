# Where most examples start. The stats are invented.
# Bases are 1" across, so two models touch when their centres are 1" apart.

rules: ../..
table: {width: 30, depth: 24}
state: {Initiative: Red}

profiles:
  Trooper:
    base: 1in
    stats: {Mv: 5, Df: 2, Mn: 3}
    weapons:
      - {name: Rifle, traits: [Ranged], stats: {AV: 3, Range: 12}}
      - {name: Knife, traits: [Melee], stats: {AV: 2}}

sides:
  - name: Red
    models:
      - {id: warden, profile: Trooper, at: [5, 12]}
      - {id: deputy, profile: Trooper, at: [2, 2]}
  - name: Blue
    models:
      - {id: raider, profile: Trooper, at: [12, 12]}
      - {id: straggler, profile: Trooper, at: [28, 22]}

start: {active: warden}
