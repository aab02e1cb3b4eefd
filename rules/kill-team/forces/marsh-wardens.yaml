# An invented team, with invented stats. Its rules are in house-rules/marsh-wardens.rules.

name: Marsh Wardens

profiles:
  Reeve:
    stats: {Movement: 6, APL: 2, GA: 1, Defence: 3, Save: 4+, Wounds: 9, Faction: Marsh Wardens}
    traits: [Leader]
    weapons:
      - name: Flare pistol
        stats: {Attacks: 4, Skill: 3+, Normal Damage: 3, Critical Damage: 4}
        traits: [Ranged, Rng 6", Balanced]
      - name: Eel spear
        stats: {Attacks: 4, Skill: 3+, Normal Damage: 4, Critical Damage: 5}
        traits: [Melee, Lethal 5+, Snag]
  Fowler:
    stats: {Movement: 6, APL: 2, GA: 1, Defence: 3, Save: 5+, Wounds: 8, Faction: Marsh Wardens}
    weapons:
      - name: Punt gun
        stats: {Attacks: 4, Skill: 3+, Normal Damage: 4, Critical Damage: 5}
        traits: [Ranged, Heavy, AP 1]
      - name: Knife
        stats: {Attacks: 3, Skill: 4+, Normal Damage: 2, Critical Damage: 3}
        traits: [Melee]
  Lamplighter:
    stats: {Movement: 6, APL: 2, GA: 1, Defence: 3, Save: 5+, Wounds: 8, Faction: Marsh Wardens}
    weapons:
      - name: Marsh fire
        stats: {Attacks: 5, Skill: 2+, Normal Damage: 2, Critical Damage: 2}
        traits: [Ranged, Rng 6", Torrent 2"]
      - name: Knife
        stats: {Attacks: 3, Skill: 4+, Normal Damage: 2, Critical Damage: 3}
        traits: [Melee]
  Trapper:
    stats: {Movement: 6, APL: 2, GA: 1, Defence: 3, Save: 5+, Wounds: 8, Faction: Marsh Wardens}
    traits: [Mudwalker]
    weapons:
      - name: Dart thrower
        stats: {Attacks: 4, Skill: 3+, Normal Damage: 2, Critical Damage: 2}
        traits: [Ranged, Silent, MW 2]
      - name: Knife
        stats: {Attacks: 3, Skill: 4+, Normal Damage: 2, Critical Damage: 3}
        traits: [Melee]
  Warden:
    stats: {Movement: 6, APL: 2, GA: 2, Defence: 3, Save: 5+, Wounds: 7, Faction: Marsh Wardens}
    weapons:
      - name: Carbine
        stats: {Attacks: 4, Skill: 4+, Normal Damage: 2, Critical Damage: 3}
        traits: [Ranged]
      - name: Boat hook
        stats: {Attacks: 3, Skill: 4+, Normal Damage: 3, Critical Damage: 4}
        traits: [Melee]

models:
  - {id: reeve, profile: Reeve}
  - {id: fowler, profile: Fowler}
  - {id: lamplighter, profile: Lamplighter}
  - {id: trapper, profile: Trapper}
  - {id: warden, profile: Warden, count: 6}
