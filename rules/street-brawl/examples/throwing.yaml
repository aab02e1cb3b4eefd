# The card's throwing. The bruiser has Throw 1, and the lookout Dodge 2.

position: positions/street.yaml

examples:
  - name: A higher total wounds
    steps:
      - Stay
      - Throw
      - roll: 6
      - roll: 4
      - log: "Throw: 6 + 1 Throw = 7 against 4 + 2 Dodge = 6"
      - state: {lookout: {Wounds Lost: 1}}

  - name: A model that moved throws at -1, which here makes a tie
    steps:
      - Walk
      - [5.5, 12]
      - Throw
      - roll: 6
      - roll: 4
      - log: "Throw: 6 + 1 Throw - 1 Moved = 6 against 4 + 2 Dodge = 6"
      - state: {lookout: {Wounds Lost: 0}}

  - name: A throw reaches 12" and no further
    change: {lookout: {at: [18, 12]}, runner: {at: [14.3, 21.3]}}   # 12" and 12.15" between the bases
    steps:
      - Stay
      - may choose: {Throw: {target: [lookout]}}

  - name: A model that ran may not throw
    start: {active: bruiser, done: [Run]}
    steps:
      - illegal: {Throw: not after Run}

  - name: A model touching an enemy may not throw, even at another
    change: {runner: {at: [4, 12]}}
    steps:
      - Stay
      - illegal: {Throw: not in contact}

  - name: A throw needs sight
    terrain: [{id: wall, height: 4, outline: [[8, 6], [9, 6], [9, 18], [8, 18]]}]
    start: {active: bruiser, done: [Stay]}
    steps:
      - illegal: {Throw: only if target is visible}

  - name: Both sides roll a ten-sided die
    steps:
      - Stay
      - Throw
      - prompt: {side: Red, dice: 1, die: 10}
      - roll: 1
      - prompt: {side: Blue, dice: 1, die: 10}
