# The warden has not moved, so it aims with an extra die. The raider stood still in hard cover,
# and gets three. The stats are invented.

rules: shockforce
table: {width: 24, depth: 20}

terrain:
  - {id: rubble, traits: [Hard Cover], passable: true, height: 0.5, outline: [[14, 8], [18, 8], [18, 12], [14, 12]]}

profiles:
  Soldier:
    base: 25mm
    stats: {Mv: 6, Df: 3, Mn: 3}
    weapons:
      - {name: Carbine, stats: {AV: 4, Range: 18}, traits: [Ranged]}
      - {name: Baton, stats: {AV: 3}, traits: [Melee]}

sides:
  - name: Red
    models:
      - {id: sergeant, profile: Soldier, unit: squad, at: [4, 12], traits: [Squad Leader]}
      - {id: warden, profile: Soldier, unit: squad, at: [5, 10]}
  - name: Blue
    models:
      - {id: raider, profile: Soldier, at: [15, 10], state: {Stood Still: yes}}

start: {active: warden}
