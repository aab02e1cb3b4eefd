position: positions/flats.yaml

examples:
  - name: A unit advances together, for one Order
    steps:
      - Advance
      - north
      - at: {ann: [10, 10], bo: [12, 10], cy: [14, 10]}
      - state: {file: {Orders: 1}}

  - name: No model may be left behind, and a unit may not string out
    steps:
      - Advance
      - {refused: {ann: [10, 9]}, because: must end in coherency}
      - {refused: {ann: [8, 7], bo: [11, 7], cy: [14, 7.5]}, because: must end in coherency}
      - answer: {ann: [10, 7]}
      - at: {ann: [10, 7], bo: [12, 5]}

  - name: Two pairs that are far apart are not in coherency
    change: {Red: {models: [{id: di, profile: Hand, unit: file, at: [14, 6.5]}]}}
    steps:
      - Advance
      - {refused: {ann: [8, 8], bo: [9.5, 8], cy: [17, 8], di: [17, 9.5]}, because: must end in coherency}

  - name: An advance stops short of the enemy
    change: {dag: {at: [10, 10]}, eli: {at: [12, 10]}, fay: {at: [14, 10]}}
    steps:
      - Advance
      - {refused: [12, 8.5], because: must not end engaged}
      - [12, 7.5]
      - at: {bo: [12, 7.5]}

  - name: An engaged unit can only brawl or fall back, and falling back ends its turn
    change: {dag: {at: [11, 6.5]}, eli: {at: [12, 7]}, fay: {at: [14, 8]}}
    steps:
      - legal: [Brawl, Fall Back]
      - illegal: {Advance: not engaged, Charge: not engaged, Fire: not engaged, Embark: not engaged}
      - Fall Back
      - {refused: {cy: [14, 4]}, because: must not end engaged}
      - {refused: {ann: [8, 1], bo: [12, 3], cy: [14, 3]}, because: must end in coherency}
      - [12, 2]
      - prompt: {model: pack}
      - state: {file: {Orders: 0}}

  - name: A charge goes a die and 2 inches, and ends in a free brawl
    change: {dag: {at: [10, 11]}, eli: {at: [12, 11]}, fay: {at: [14, 11]}}
    steps:
      - Charge
      - roll: 2
      - {refused: [12, 8], because: must end within 1" of target}
      - {refused: {ann: [10, 9]}, because: must end in coherency}
      - [12, 9]
      - roll: [Miss, Miss, Miss]
      - state: {file: {Orders: 1}}
      - illegal: {Brawl: not after Attack}

  - name: A charge that falls short moves nobody, and is still the unit's attack
    change: {dag: {at: [10, 11]}, eli: {at: [12, 11]}, fay: {at: [14, 11]}}
    steps:
      - Charge
      - roll: 1
      - at: {bo: [12, 5]}
      - illegal: {Fire: not after Attack}
