# An invented force, with invented stats: two fast mobs that want to get close, and a buggy.

name: Scrap Raiders

profiles:
  Raider:
    base: 25mm
    stats: {Mv: 7, Df: 4, Mn: 3}
    weapons:
      - {name: Pistol, stats: {AV: 3, Range: 6}, traits: [Ranged]}
      - {name: Cleaver, stats: {AV: 4}, traits: [Melee]}
  Hound:
    base: 25mm
    height: 1
    stats: {Mv: 9, Df: 3, Mn: 2}
    weapons:
      - {name: Fangs, stats: {AV: 4}, traits: [Melee]}
  Buggy:
    base: 50mm
    stats: {Mv: 10, Df: 4, Mn: 4}
    traits: [Medium Vehicle]
    weapons:
      - {name: Harpoon, stats: {AV: 4, Range: 14}, traits: [Ranged]}
      - {name: Ram, stats: {AV: 5}, traits: [Melee]}

models:
  - {id: chief, profile: Raider, unit: mob, traits: [Squad Leader], stats: {Mn: 4}}
  - id: bomber
    profile: Raider
    unit: mob
    traits: [Special]
    weapons:
      - {name: Junk Rocket, stats: {AV: 6, Range: 12}, traits: [Ranged, Volatile]}
  - {id: raider, profile: Raider, unit: mob, count: 3}

  - {id: handler, profile: Raider, unit: pack, traits: [Squad Leader]}
  - {id: hound, profile: Hound, unit: pack, count: 3}

  - {id: buggy, profile: Buggy}
