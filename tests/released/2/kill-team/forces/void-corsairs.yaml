# An invented roster, with invented stats. The rules select ten of these eleven.
# A model has its profile's weapons as well as its own.

name: Void Corsairs

profiles:
  Deckhand:
    base: 25mm
    stats: {Movement: 6, APL: 2, GA: 2, Defence: 3, Save: 5+, Wounds: 7}
    weapons:
      - name: Scattergun
        stats: {Attacks: 4, Skill: 4+, Normal Damage: 2, Critical Damage: 3}
        traits: [Ranged]
      - name: Hatchet
        stats: {Attacks: 3, Skill: 4+, Normal Damage: 2, Critical Damage: 3}
        traits: [Melee]
  Boarder:
    base: 32mm
    stats: {Movement: 6, APL: 2, GA: 1, Defence: 3, Save: 4+, Wounds: 8}
    weapons:
      - name: Sidearm
        stats: {Attacks: 4, Skill: 4+, Normal Damage: 2, Critical Damage: 3}
        traits: [Ranged, Rng 6"]
  Drone:
    base: 25mm
    stats: {Movement: 8, APL: 2, GA: 1, Defence: 2, Save: 5+, Wounds: 6}
    traits: [Fly]
    weapons:
      - name: Needler
        stats: {Attacks: 4, Skill: 4+, Normal Damage: 2, Critical Damage: 2}
        traits: [Ranged, Rending]
      - name: Shock Probe
        stats: {Attacks: 3, Skill: 4+, Normal Damage: 1, Critical Damage: 2}
        traits: [Melee, Stun]

models:
  - id: commodore
    profile: Boarder
    stats: {APL: 3, Wounds: 9}
    traits: [Leader, Invulnerable Save 5+]
    weapons:
      - name: Cutlass
        stats: {Attacks: 4, Skill: 3+, Normal Damage: 3, Critical Damage: 5}
        traits: [Melee, Relentless, Rending]
  - id: bosun
    profile: Boarder
    stats: {Wounds: 10}
    weapons:
      - name: Hull Hammer
        stats: {Attacks: 4, Skill: 4+, Normal Damage: 4, Critical Damage: 5}
        traits: [Melee, Brutal, Stun]
  - id: reaver
    profile: Boarder
    weapons:
      - name: Chain Glaive
        stats: {Attacks: 4, Skill: 3+, Normal Damage: 3, Critical Damage: 4}
        traits: [Melee, Reap 2]
  - id: bombardier
    profile: Boarder
    stats: {Movement: 5}
    weapons:
      - name: Deck Mortar
        stats: {Attacks: 4, Skill: 4+, Normal Damage: 3, Critical Damage: 5}
        traits: [Ranged, Unwieldy, Barrage, Splash 1]
      - name: Knife
        stats: {Attacks: 3, Skill: 4+, Normal Damage: 2, Critical Damage: 3}
        traits: [Melee]
  - id: harpooner
    profile: Boarder
    weapons:
      - name: Harpoon Gun
        stats: {Attacks: 4, Skill: 3+, Normal Damage: 3, Critical Damage: 4}
        traits: [Ranged, P 1]
      - name: Knife
        stats: {Attacks: 3, Skill: 4+, Normal Damage: 2, Critical Damage: 3}
        traits: [Melee]
  - {id: drone, profile: Drone, count: 2}
  - {id: deckhand, profile: Deckhand, count: 4}
