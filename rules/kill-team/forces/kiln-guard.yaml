# An invented team, with invented stats. Its rules are in house-rules/kiln-guard.rules.

name: Kiln Guard

profiles:
  Foreman:
    stats: {Movement: 6, APL: 2, GA: 1, Defence: 3, Save: 4+, Wounds: 10}
    traits: [First Blow, Kiln Guard, Leader]
    weapons:
      - name: Rivet pistol
        stats: {Attacks: 4, Skill: 3+, Normal Damage: 3, Critical Damage: 4}
        traits: [Ranged, Rng 6", P 1]
      - name: Sledge
        stats: {Attacks: 4, Skill: 3+, Normal Damage: 4, Critical Damage: 6}
        traits: [Melee, Brutal, Stun]
  Smelter:
    stats: {Movement: 4, APL: 2, GA: 1, Defence: 3, Save: 4+, Wounds: 9}
    traits: [Kiln Guard]
    weapons:
      - name: Slag gun - Spray
        stats: {Attacks: 5, Skill: 3+, Normal Damage: 2, Critical Damage: 3}
        traits: [Ranged, Rng 6", Blast 2"]
      - name: Slag gun - Jet
        stats: {Attacks: 4, Skill: 4+, Normal Damage: 5, Critical Damage: 6}
        traits: [Ranged, AP 2, Hot, Scald]
      - name: Gauntlets
        stats: {Attacks: 3, Skill: 3+, Normal Damage: 3, Critical Damage: 4}
        traits: [Melee]
  Driller:
    stats: {Movement: 6, APL: 2, GA: 1, Defence: 3, Save: 4+, Wounds: 9}
    traits: [Kiln Guard]
    weapons:
      - name: Rock drill
        stats: {Attacks: 4, Skill: 4+, Normal Damage: 4, Critical Damage: 5}
        traits: [Melee, Bore, Rending]
  Stoker:
    stats: {Movement: 6, APL: 2, GA: 1, Defence: 3, Save: 5+, Wounds: 8}
    traits: [Kiln Guard]
    weapons:
      - name: Rivet gun
        stats: {Attacks: 4, Skill: 4+, Normal Damage: 3, Critical Damage: 4}
        traits: [Ranged]
      - name: Gauntlets
        stats: {Attacks: 3, Skill: 3+, Normal Damage: 3, Critical Damage: 4}
        traits: [Melee]

models:
  - {id: foreman, profile: Foreman}
  - {id: smelter, profile: Smelter}
  - {id: driller, profile: Driller, count: 2}
  - {id: stoker, profile: Stoker, count: 6}
