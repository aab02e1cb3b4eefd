# The card's Close Combat and its adjustments. A Knife has AV 2, and every model Df 2.

position: positions/field.yaml

examples:
  - name: A model moves into contact, and a higher total destroys the defender
    change: {warden: {at: [7, 12]}}
    steps:
      - illegal: {Close Combat: only if touching target}
      - Move
      - [11, 12]
      - may choose: {Close Combat: {weapon: [Knife], target: [raider]}}
      - Close Combat
      - roll: [4, 4]
      - roll: [3, 4]
      - removed: raider

  - name: A tie saves the defender, who strikes no blow back, and both have been in close combat
    change: {warden: {at: [11, 12]}}
    steps:
      - Close Combat
      - roll: [3, 4]
      - roll: [3, 4]
      - at: {raider: on table}
      - state: {warden: {Recent Melee: yes}, raider: {Recent Melee: yes}}
      - prompt: {side: Blue, options: [raider, straggler]}

  - name: Each additional attacker adds a die
    change:
      warden: {at: [11, 12]}
      deputy: {at: [12, 13]}
      Red: {models: [{id: cadet, profile: Trooper, at: [13, 12]}, {id: cook, profile: Trooper, at: [10, 12]}]}
    steps:
      - Close Combat
      - prompt: {side: Red, dice: 4}   # the cook does not touch the raider

  - name: Cover and standing still do not count
    change: {warden: {at: [11, 12]}, raider: {state: {Stood Still: yes}}}
    terrain: [{id: rubble, traits: [Hard Cover], passable: true, outline: [[11, 11], [13, 11], [13, 13], [11, 13]]}]
    steps:
      - Close Combat
      - roll: [1, 1]
      - prompt: {side: Blue, dice: 2}

  - name: A medium vehicle treats 1s as 2s
    change: {warden: {at: [11, 12]}, raider: {traits: [Medium Vehicle]}}
    steps:
      - Close Combat
      - roll: [2, 2]
      - roll: [1, 1]
      - at: {raider: on table}

  - name: A heavy vehicle treats 1s and 2s as 3s
    change: {warden: {at: [11, 12]}, raider: {traits: [Heavy Vehicle]}}
    steps:
      - Close Combat
      - roll: [3, 3]
      - roll: [1, 2]
      - at: {raider: on table}
