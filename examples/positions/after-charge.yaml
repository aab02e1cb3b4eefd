# The scout has charged the grunt and has 1 AP left. It may Fight, but Dash is refused.
# The stats are invented.

rules: kill-team
table: {width: 30, depth: 22}

profiles:
  Trooper:
    base: 32mm
    stats: {Movement: 6, APL: 2, GA: 1, Defence: 3, Save: 4+, Wounds: 10}
    state: {Order: Engage}
    weapons:
      - name: Rifle
        stats: {Attacks: 4, Skill: 3+, Normal Damage: 3, Critical Damage: 4}
        traits: [Ranged]
      - name: Blade
        stats: {Attacks: 3, Skill: 4+, Normal Damage: 2, Critical Damage: 3}
        traits: [Melee]

sides:
  - name: Red
    models:
      - {id: scout, profile: Trooper, at: [13, 11]}
  - name: Blue
    models:
      - {id: grunt, profile: Trooper, at: [15, 11]}

start: {active: scout, done: [Charge]}
