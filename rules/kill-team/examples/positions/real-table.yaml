# The models are on a real table, so there is no "table" and no "at". The scout has dashed.
# Whatever hangs on a distance or a line of sight is put to the players. The stats are invented.

rules: kill-team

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
      - {id: scout, profile: Trooper}
  - name: Blue
    models:
      - {id: grunt, profile: Trooper}

start: {active: scout, done: [Dash]}
