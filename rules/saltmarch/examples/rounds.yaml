position: positions/flats.yaml

examples:
  - name: A unit is set down together in its camp
    start: set-up
    change: {ann: {at: off}, bo: {at: off}, cy: {at: off}}
    terrain: [{id: camp, side: Red, traits: [Camp], passable: true, outline: [[0, 0], [36, 0], [36, 3], [0, 3]]}]
    steps:
      - {refused: [5, 10], because: Camp terrain}
      - {refused: {ann: [2, 1], bo: [4, 1], cy: [12, 1]}, because: must be in coherency}
      - answer: {ann: [2, 1], bo: [4, 1], cy: [6, 1]}
      - prompt: opener

  - name: A unit with no room in its camp misses the battle
    start: set-up
    change: {ann: {at: off}, bo: {at: off}, cy: {at: off}}
    steps:
      - removed: [ann, bo, cy]

  - name: The side with more models at a well draws water, and the drier side opens the next round
    without: [cart]
    markers:
      - {id: near, traits: [Well], at: [12, 7]}
      - {id: dry, traits: [Well], at: [30, 20]}
    steps:
      - end
      - end
      - end
      - state: {Red: {Water: 1}, Blue: {Water: 0}}
      - prompt: {model: pack, round: 2}

  - name: Survivors gain Renown, the fallen roll for their fate, and the most Water wins
    without: [cart]
    state: {Last Round: 1}
    change: {Red: {state: {Water: 1}}}
    steps:
      - Fire
      - none
      - roll: [4, 4, 4]
      - roll: [1, 1, 1]
      - dag
      - eli
      - end
      - end
      - roll: 1
      - roll: 3
      - roll: 4
      - log: dag leaves
      - state: {ann: {Renown: 1}, eli: {Renown: 0, Scars: 1}, fay: {Scars: 0}}
      - winner: Red

  - name: Renown adds Brawn, and Scars slow a model
    change:
      ann: {state: {Renown: 3}}
      cy: {state: {Scars: 2}}
      dag: {at: [11, 6.5]}
      eli: {at: [12, 7]}
      fay: {at: [14, 8]}
    steps:
      - Brawl
      - roll: [Miss, Miss, Miss, Miss]
      - Fall Back
      - {refused: {ann: [10, 1], bo: [12, 1], cy: [14, 0.5]}, because: it has 4"}
