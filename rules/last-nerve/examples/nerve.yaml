position: positions/standoff.yaml

examples:
  - name: Each success is an action
    steps:
      - end
      - vixen
      - prompt: {name: risk, options: [1, 2, 3]}
      - answer: 3
      - roll: [4, 5, 6]
      - prompt: {model: vixen}
      - state: {vixen: {AP: 3}}

  - name: One failure lets an enemy react, and the turn goes on
    steps:
      - end
      - vixen
      - answer: 2
      - roll: [1, 6]
      - prompt: {side: Red, options: [magpie, none]}
      - magpie
      - [3, 8]                  # Walk is its only reaction here
      - prompt: {model: vixen}
      - end
      - prompt: {name: risk, side: Blue, round: 1}

  - name: Two failures end the turn, after the model has acted
    steps:
      - end
      - vixen
      - answer: 3
      - roll: [1, 2, 6]
      - none
      - prompt: {model: vixen}
      - end
      - prompt: {name: risk, side: Red, round: 2}

  - name: Matching dice are kept
    steps:
      - end
      - vixen
      - answer: 3
      - roll: [5, 5, 6]
      - state: {Blue: {Luck: [5, 5]}}

  - name: Two kept dice pay for one Rush
    change: {Red: {state: {Luck: [2, 2, 2, 2]}}}
    steps:
      - Rush
      - [8, 8]
      - state: {Red: {Luck: [2, 2]}, magpie: {AP: 2}}
      - illegal: {Rush: not after Rush}

  - name: One kept die does not
    change: {Red: {state: {Luck: [5]}}}
    steps:
      - illegal: {Rush: Luck}

  - name: A kept 4 or more re-rolls the misses
    change: {Red: {state: {Luck: [4]}}}
    steps:
      - Throw
      - roll: [1, 5]
      - answer: [4]
      - roll: 6
      - measure: {Kill: yes}
      - state: {Red: {Luck: []}}

  - name: A kept 3 does not
    change: {Red: {state: {Luck: [3]}}}
    steps:
      - Throw
      - roll: [1, 5]
      - prompt: {name: action, model: magpie}

  - name: A Rush goes 3 inches
    change: {Red: {state: {Luck: [2, 2]}}}
    steps:
      - Rush
      - {refused: [8.1, 8], because: move up to 3"}
      - [8, 8]
      - at: {magpie: [8, 8]}
