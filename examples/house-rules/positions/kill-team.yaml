# The scout is acting, with a clear shot at the grunt. The stats are invented.
rules: kill-team
table: {width: 30, depth: 22}
state: {Initiative: Red}

profiles:
  Trooper:
    base: 1in
    stats: {Movement: 6, APL: 2, GA: 1, Defence: 3, Save: 4+, Wounds: 10}
    weapons:
      - {name: Rifle, stats: {Attacks: 4, Skill: 3+, Normal Damage: 3, Critical Damage: 4}, traits: [Ranged]}
      - {name: Blade, stats: {Attacks: 3, Skill: 4+, Normal Damage: 2, Critical Damage: 3}, traits: [Melee]}

sides:
  - {name: Red, models: [{id: scout, profile: Trooper, at: [5, 11]}]}
  - {name: Blue, models: [{id: grunt, profile: Trooper, at: [17, 11]}]}

start: {active: scout}
