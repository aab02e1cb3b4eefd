position: positions/standoff.yaml

examples:
  - name: A walk goes as far as the model's Pace
    steps:
      - Walk
      - {refused: [11, 12], because: move up to Pace}
      - [10, 8]
      - state: {magpie: {AP: 1}}

  - name: A model in contact can only fight
    change: {vixen: {at: [6, 8]}}
    markers: [{id: crown, at: [4, 8], traits: [Loot]}]
    steps:
      - illegal: {Walk: not in contact, Throw: not in contact, Grab: not in contact}
      - may choose: {Strike: {target: [vixen]}}

  - name: Each 5 or 6 is a wound, and a kill scores 1
    change: {vixen: {at: [6, 8]}}
    steps:
      - Strike
      - roll: [5, 6, 6]
      - measure: {Damage: 3, Kill: yes}
      - state: {Red: {Score: 1}}

  - name: A model throws once, up to 8 inches
    steps:
      - may choose: {Throw: {target: [vixen]}}
      - Throw
      - roll: [4, 5]
      - measure: {Damage: 1, Kill: no}
      - illegal: {Throw: not after Throw}

  - name: A throw needs sight
    terrain: [{id: tower, height: 4, outline: [[8, 5], [9, 5], [9, 11], [8, 11]]}]
    steps:
      - illegal: {Throw: only if target is visible}

  - name: In rubble only a 6 hits
    terrain: [{id: heap, traits: [Rubble], passable: true, outline: [[11, 7], [13, 7], [13, 9], [11, 9]]}]
    steps:
      - Throw
      - roll: [5, 6]
      - measure: {Damage: 1}

  - name: Loot within an inch scores 2
    markers:
      - {id: crown, at: [4, 8], traits: [Loot]}
      - {id: idol, at: [5, 12], traits: [Loot]}
    steps:
      - Grab
      - removed: [crown]
      - state: {Red: {Score: 2}}
      - illegal: {Grab: within 1"}

  - name: A throw reaches 8 inches and no further
    change: {vixen: {at: [14, 8]}, stoat: {at: [13.4, 11.5]}}   # 8" and 8.1" between the bases
    steps:
      - may choose: {Throw: {target: [vixen]}}

  - name: A strike costs 1 AP
    change: {vixen: {at: [6, 8]}}
    steps:
      - Strike
      - roll: [1, 1, 1]
      - state: {magpie: {AP: 1}}

  - name: A throw costs 1 AP
    steps:
      - Throw
      - roll: [1, 1]
      - state: {magpie: {AP: 1}}

  - name: A grab costs 1 AP
    markers: [{id: crown, at: [4, 8], traits: [Loot]}]
    steps:
      - Grab
      - state: {magpie: {AP: 1}}
