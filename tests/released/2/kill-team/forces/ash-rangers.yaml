# An invented roster, with invented stats. The rules select ten of these twelve.
# A model has its profile's weapons as well as its own.

name: Ash Rangers

profiles:
  Ranger:
    base: 25mm
    stats: {Movement: 6, APL: 2, GA: 2, Defence: 3, Save: 5+, Wounds: 7}
    weapons:
      - name: Rifle
        stats: {Attacks: 4, Skill: 4+, Normal Damage: 2, Critical Damage: 3}
        traits: [Ranged]
      - name: Bayonet
        stats: {Attacks: 3, Skill: 4+, Normal Damage: 2, Critical Damage: 3}
        traits: [Melee]
  Specialist:
    base: 25mm
    stats: {Movement: 6, APL: 2, GA: 1, Defence: 3, Save: 5+, Wounds: 8}
    weapons:
      - name: Knife
        stats: {Attacks: 3, Skill: 4+, Normal Damage: 2, Critical Damage: 3}
        traits: [Melee]

models:
  - id: captain
    profile: Specialist
    stats: {APL: 3, Wounds: 9}
    traits: [Leader]
    weapons:
      - name: Hand Cannon
        stats: {Attacks: 4, Skill: 3+, Normal Damage: 3, Critical Damage: 4}
        traits: [Ranged, Rng 6", Balanced]
      - name: Sabre
        stats: {Attacks: 4, Skill: 3+, Normal Damage: 4, Critical Damage: 5}
        traits: [Melee, Lethal 5+]
  - id: sniper
    profile: Specialist
    weapons:
      - name: Long Rifle
        stats: {Attacks: 4, Skill: 2+, Normal Damage: 3, Critical Damage: 3}
        traits: [Ranged, Heavy, Silent, MW 2]
  - id: gunner
    profile: Specialist
    weapons:
      - name: Rotary Gun
        stats: {Attacks: 5, Skill: 4+, Normal Damage: 3, Critical Damage: 4}
        traits: [Ranged, Heavy, Ceaseless, Fusillade]
  - id: burner
    profile: Specialist
    weapons:
      - name: Flame Lance
        stats: {Attacks: 5, Skill: 2+, Normal Damage: 2, Critical Damage: 2}
        traits: [Ranged, Rng 6", Torrent 2", No Cover]
  - id: grenadier
    profile: Specialist
    weapons:
      - name: Pistol
        stats: {Attacks: 4, Skill: 4+, Normal Damage: 2, Critical Damage: 3}
        traits: [Ranged, Rng 6"]
      - name: Grenade
        stats: {Attacks: 4, Skill: 3+, Normal Damage: 2, Critical Damage: 3}
        traits: [Ranged, Rng 6", Blast 2", Indirect, Limited]
  - id: tank-hunter
    profile: Specialist
    weapons:
      - name: Sun Gun
        stats: {Attacks: 4, Skill: 4+, Normal Damage: 5, Critical Damage: 6}
        traits: [Ranged, AP 2, Hot]
  - {id: ranger, profile: Ranger, count: 6}
