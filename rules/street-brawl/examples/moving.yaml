# The card's ACTIVATING MODELS.

position: positions/street.yaml

examples:
  - name: A model moves first, in one of three ways
    steps:
      - prompt: {side: Red, model: bruiser, options: [Stay, Walk, Run]}
      - illegal:
          Fight: only after Stay, Walk or Run
          Throw: only after Stay, Walk or Run
          Hide: only after Stay, Walk or Run
          Enter Transit: only after Stay, Walk or Run
          Complete Objective: only after Stay, Walk or Run
      - {refused: end, because: must end after Stay}

  - name: A model may choose not to move, and then cannot change its mind
    steps:
      - Stay
      - at: {bruiser: [5, 12]}
      - illegal: {Stay: not after Stay, Walk: not after Stay, Run: not after Stay}
      - end
      - prompt: {text: draw, options: [sidekick, lookout, runner]}

  - name: A walk is up to Move
    steps:
      - Walk
      - {refused: [9.1, 12], because: move up to Move}
      - [9, 12]
      - at: {bruiser: [9, 12]}

  - name: A run is up to twice Move
    steps:
      - Run
      - {refused: [5, 20.1], because: move up to twice Move}
      - [5, 20]
      - at: {bruiser: [5, 20]}

  - name: A model leaves a fight without penalty
    change: {bruiser: {at: [11, 12]}}
    steps:
      - Walk
      - [7, 12]
      - at: {bruiser: [7, 12]}
      - not in log: rolls

  - name: A model cannot move through a friend or an enemy
    change: {sidekick: {at: [5, 14]}, lookout: {at: [7, 12]}}
    steps:
      - Run
      - {refused: [[5, 16]], because: sidekick}
      - {refused: [[9, 12]], because: lookout}

  - name: A model goes round a gap that is too narrow, if it has the move
    change: {lookout: {at: [7, 11.1]}, runner: {at: [7, 12.9]}}   # 0.8" between them
    steps:
      - Run
      - refused: [[9, 12]]
      - [[7, 14.5], [9, 12]]                                      # two legs of 3.2"
      - at: {bruiser: [9, 12]}

  - name: The way round counts towards the move
    change: {lookout: {at: [7, 11.1]}, runner: {at: [7, 12.9]}}
    steps:
      - Walk
      - {refused: [9, 12], because: move up to Move}
