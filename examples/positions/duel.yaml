# The scout has a clear shot at the grunt with its Rifle, and a wall to run behind afterwards.
# The stats are invented.

rules: kill-team
table: {width: 30, depth: 22}

terrain:
  - {id: wall, traits: [Heavy], height: 3, outline: [[8, 13], [9, 13], [9, 18], [8, 18]]}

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
      - {id: scout, profile: Trooper, at: [5, 11]}
  - name: Blue
    models:
      - {id: grunt, profile: Trooper, at: [17, 11]}

start: {active: scout}
