# How the columns and words of a Kill Team roster become this game's stats and traits.
# A column or a word that has the name of a stat or a trait needs no line here.

systems: [Kill Team (2021)]

symbols: {▲: 1", △: 1", ⬤: 2", ●: 2", ⚫: 2", ◯: 2", ○: 2", ⬛: 3", ■: 3", ◼: 3", □: 3", ⬟: 6", ⬠: 6", ⭓: 6"}

models:
  names: [Operative, Operative Name]
  columns: {M: Movement, Move: Movement, DF: Defence, Defense: Defence, SV: Save, W: Wounds}
  traits: [Abilities, Keywords, Unique Actions]
  words: {Invulnerable: Invulnerable Save, Invuln: Invulnerable Save}
  marks: {(Leader): Leader}

weapons:
  columns:
    A: Attacks
    WS/BS: Skill
    BS/WS: Skill
    WS: Skill
    BS: Skill
    D: [Normal Damage, Critical Damage]
    Damage: [Normal Damage, Critical Damage]
  traits: [SR, "!", Special Rules, Critical Rules]
  words: {Range: Rng}
  marks: {⌖: Ranged, ⚔: Melee}
  sorts:
    Ranged: [Rng, AP, P, Barrage, Blast, Fusillade, Heavy, Hot, Indirect, No Cover, Silent, Splash, Torrent, Unwieldy]
    Melee: [Brutal, Reap]
