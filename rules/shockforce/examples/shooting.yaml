# The card's Ranged Weapons and their adjustments. A Rifle has AV 3, and every model Df 2.

position: positions/field.yaml

examples:
  - name: AV dice against Df dice, and a higher total removes the defender
    start: {active: warden, done: [Move]}
    steps:
      - Fire
      - prompt: {side: Red, dice: 3, die: 6}
      - roll: [2, 3, 3]
      - prompt: {side: Blue, dice: 2, die: 6}
      - roll: [3, 4]
      - removed: raider
      - measure: {Kill: yes}

  - name: A tie saves the defender
    start: {active: warden, done: [Move]}
    steps:
      - Fire
      - roll: [2, 3, 3]
      - roll: [4, 4]
      - at: {raider: on table}
      - measure: {Kill: no}

  - name: The target is within the weapon's range
    change: {raider: {at: [18, 12]}, straggler: {at: [14.3, 21.3]}}   # 12" and 12.15" between the bases
    steps:
      - may choose: {Fire: {weapon: [Rifle], target: [raider]}}

  - name: The target is visible
    terrain: [{id: wall, height: 4, outline: [[8, 6], [9, 6], [9, 18], [8, 18]]}]
    steps:
      - illegal: {Fire: only if target is visible}

  - name: A model in contact cannot fire
    change: {straggler: {at: [4, 12]}}
    steps:
      - illegal: {Fire: not in contact}

  - name: A model in contact cannot be fired at
    change: {deputy: {at: [12, 13]}}
    steps:
      - illegal: {Fire: not if target is in contact}

  - name: An attacker that did not move gains a die
    steps:
      - Fire
      - prompt: {dice: 4}

  - name: An attacker that was in close combat does not
    change: {warden: {state: {Recent Melee: yes}}}
    steps:
      - Fire
      - prompt: {dice: 3}
      - roll: [1, 1, 1]
      - roll: [6, 6]
      - state: {warden: {Recent Melee: no}}

  - name: A defender that did not move last turn gains a die
    without: [deputy, straggler]
    change: {warden: {state: {Stood Still: yes}}}
    steps:
      - Move
      - [6, 12]
      - end
      - end
      - state: {warden: {Stood Still: no}, raider: {Stood Still: yes}}
      - roll: 6
      - roll: 1
      - Fire
      - roll: [1, 1, 1, 1]
      - prompt: {side: Blue, dice: 3}

  - name: Soft cover adds a die
    terrain: [{id: scrub, traits: [Soft Cover], passable: true, outline: [[11, 11], [13, 11], [13, 13], [11, 13]]}]
    steps:
      - Fire
      - roll: [1, 1, 1, 1]
      - prompt: {dice: 3}

  - name: Hard cover adds two, to a model just behind it
    terrain: [{id: low wall, traits: [Hard Cover], height: 0.5, outline: [[10, 10], [10.6, 10], [10.6, 14], [10, 14]]}]
    steps:
      - Fire
      - roll: [1, 1, 1, 1]
      - prompt: {dice: 4}

  - name: Cover over an inch away, or on the far side, adds nothing
    terrain:
      - {id: low wall, traits: [Hard Cover], height: 0.5, outline: [[10, 10], [10.4, 10], [10.4, 14], [10, 14]]}
      - {id: back wall, traits: [Hard Cover], height: 0.5, outline: [[12.6, 10], [13, 10], [13, 14], [12.6, 14]]}
    steps:
      - Fire
      - roll: [1, 1, 1, 1]
      - prompt: {dice: 2}

  - name: Only the best cover counts, and standing still adds to it
    change: {raider: {state: {Stood Still: yes}}}
    terrain:
      - {id: scrub, traits: [Soft Cover], passable: true, outline: [[11, 11], [13, 11], [13, 13], [11, 13]]}
      - {id: low wall, traits: [Hard Cover], height: 0.5, outline: [[10, 10], [10.6, 10], [10.6, 14], [10, 14]]}
    steps:
      - Fire
      - roll: [1, 1, 1, 1]
      - prompt: {dice: 5}

  - name: A medium vehicle treats 1s as 2s
    change: {raider: {traits: [Medium Vehicle]}}
    steps:
      - Fire
      - roll: [1, 1, 1, 1]
      - roll: [1, 2]
      - log: "= 4 against 2 + 2 = 4"
      - at: {raider: on table}

  - name: A heavy vehicle treats 1s and 2s as 3s, but only in defence
    change: {warden: {traits: [Heavy Vehicle]}, raider: {traits: [Heavy Vehicle]}}
    steps:
      - Fire
      - roll: [1, 1, 2, 2]
      - roll: [1, 2]
      - log: "= 6 against 3 + 3 = 6"
      - at: {raider: on table}
