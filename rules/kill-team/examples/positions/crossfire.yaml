# A firefight in a freight yard. The sergeant is about to act, and can move, charge or shoot.
# Every name, stat and measurement here is invented.

rules: kill-team
table: {width: 30, depth: 22}

terrain:
  - {id: container, traits: [Heavy, Climbable, Vantage Point], height: 2, outline: [[12, 15], [17, 15], [17, 17.5], [12, 17.5]]}
  - {id: ruin, traits: [Heavy], height: 3, outline: [[19, 3], [24, 3], [24, 3.6], [19.6, 3.6], [19.6, 7.5], [19, 7.5]]}
  - {id: wall, traits: [Heavy], height: 3, outline: [[5, 14], [5.6, 14], [5.6, 19], [5, 19]]}
  - {id: pipes, traits: [Light, Traversable], height: 1, outline: [[22, 11], [22.5, 11], [22.5, 15], [22, 15]]}
  - {id: crates, traits: [Light, Traversable], height: 1, outline: [[8, 4], [9.5, 4], [9.5, 7], [8, 7]]}

markers:
  - {id: relay, at: [14, 5], traits: [Objective]}
  - {id: cache, at: [25, 18], traits: [Objective]}

profiles:
  Ranger:
    base: 32mm
    stats: {Movement: 6, APL: 2, GA: 1, Defence: 3, Save: 4+, Wounds: 10}
    weapons:
      - {name: Rifle, stats: {Attacks: 4, Skill: 3+, Normal Damage: 3, Critical Damage: 4}, traits: [Ranged]}
      - {name: Blade, stats: {Attacks: 3, Skill: 3+, Normal Damage: 3, Critical Damage: 4}, traits: [Melee]}
  Raider:
    base: 32mm
    stats: {Movement: 6, APL: 2, GA: 1, Defence: 3, Save: 5+, Wounds: 12}
    weapons:
      - {name: Carbine, stats: {Attacks: 4, Skill: 4+, Normal Damage: 2, Critical Damage: 3}, traits: [Ranged]}
      - {name: Club, stats: {Attacks: 3, Skill: 4+, Normal Damage: 3, Critical Damage: 4}, traits: [Melee]}

sides:
  - name: Red
    models:
      - {id: sergeant, profile: Ranger, at: [10, 11], traits: [Leader]}
      - {id: scout, profile: Ranger, at: [4, 17]}
      - {id: gunner, profile: Ranger, at: [7, 5.5]}
  - name: Blue
    models:
      - {id: brute, profile: Raider, at: [17, 9.5], base: 40mm}
      - {id: lookout, profile: Raider, at: [23.5, 13]}
      - {id: sneak, profile: Raider, at: [21, 5], state: {Order: Conceal}}

start: {active: sergeant}
