# Two invented operatives, 9" apart. Bases are 1" wide, so a gap is the distance between centres less 1".

rules: kill-team
table: {width: 30, depth: 22}

profiles:
  Ranger:
    base: 1in
    stats: {Movement: 6, APL: 2, GA: 1, Defence: 3, Save: 4+, Wounds: 12}
    weapons:
      - {name: Rifle, stats: {Attacks: 4, Skill: 3+, Normal Damage: 3, Critical Damage: 4}, traits: [Ranged]}
      - {name: Blade, stats: {Attacks: 3, Skill: 4+, Normal Damage: 3, Critical Damage: 5}, traits: [Melee]}
  Raider:
    base: 1in
    stats: {Movement: 6, APL: 2, GA: 1, Defence: 3, Save: 4+, Wounds: 12}
    weapons:
      - {name: Carbine, stats: {Attacks: 2, Skill: 3+, Normal Damage: 2, Critical Damage: 3}, traits: [Ranged]}
      - {name: Club, stats: {Attacks: 3, Skill: 4+, Normal Damage: 2, Critical Damage: 4}, traits: [Melee]}

sides:
  - name: Red
    models:
      - {id: scout, profile: Ranger, at: [5, 11]}
  - name: Blue
    models:
      - {id: grunt, profile: Raider, at: [15, 11]}

start: {active: scout}
