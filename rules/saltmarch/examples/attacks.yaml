position: positions/flats.yaml

examples:
  - name: A unit pools its shots, and the other side picks who falls
    steps:
      - Fire
      - none                    # the pack does not duck
      - roll: [4, 6, 3]
      - roll: [5, 4]
      - prompt: {name: victim, side: Blue, options: [dag, eli, fay]}
      - eli
      - removed: [eli]
      - measure: {Damage: 1, Kills: 1}

  - name: Each gun measures its own range
    change: {ann: {at: [12, 1.5]}, bo: {at: [12, 3.5]}}
    steps:
      - Fire
      - none
      - prompt: {dice: 2}

  - name: A unit that is out of range is no target
    change: {Gun: {stats: {Range: 8}}}
    steps:
      - illegal: {Fire: highest Range}

  - name: A unit that nobody sees is no target
    terrain: [{id: hulk, height: 4, outline: [[6, 9], [18, 9], [18, 10], [6, 10]]}]
    steps:
      - illegal: {Fire: target is visible}

  - name: Nobody fires into a brawl
    change: {chief: {at: [10, 13.5]}}
    steps:
      - illegal: {Fire: target is engaged}

  - name: Cover makes a unit harder to hit
    terrain: [{id: reef, traits: [Cover], passable: true, outline: [[9, 14], [15, 14], [15, 16], [9, 16]]}]
    steps:
      - Fire
      - none
      - roll: [4, 4, 5]
      - prompt: {dice: 1}

  - name: Cover for only some of a unit is none
    terrain: [{id: reef, traits: [Cover], passable: true, outline: [[9, 14], [13, 14], [13, 16], [9, 16]]}]
    steps:
      - Fire
      - none
      - roll: [4, 4, 5]
      - prompt: {dice: 3}

  - name: Ducking costs an Order, and lasts until the unit acts
    steps:
      - illegal: {Duck: only as a reaction}
      - Fire
      - Duck
      - roll: [4, 4, 4]
      - measure: {Damage: 0}
      - state: {pack: {Orders: 1, Prone: yes}}
      - end
      - state: {pack: {Prone: no}}

  - name: A unit that is down already is not asked to duck
    change: {Blue: {units: {pack: {state: {Prone: yes}}}}}
    steps:
      - Fire
      - prompt: {name: roll, dice: 3}

  - name: A Scatter gun has one more shot at close range
    change: {Gun: {traits: [Scatter]}, dag: {at: [9, 9.5]}}
    steps:
      - Fire
      - none
      - prompt: {dice: 4}

  - name: A unit shoots as badly as its worst shot
    change: {ann: {stats: {Aim: 2+}}, cy: {stats: {Aim: 5+}}}
    steps:
      - Fire
      - none
      - roll: [2, 4, 5]
      - prompt: {dice: 1}

  - name: A Deadeye unit's sixes explode
    change: {Red: {units: {file: {traits: [Deadeye]}}}}
    steps:
      - Fire
      - none
      - roll: [6, 1, 1]
      - roll: 4
      - prompt: {side: Blue, dice: 2}

  - name: In a brawl a Blow hits the enemy, and a Stumble the unit itself
    change: {dag: {at: [11, 6.5]}, eli: {at: [12, 7]}, fay: {at: [14, 8]}}
    steps:
      - Brawl
      - roll: [Blow, Stumble, Miss]
      - roll: 1
      - fay
      - roll: 1
      - prompt: {name: victim, side: Red}
      - cy
      - removed: [fay, cy]
