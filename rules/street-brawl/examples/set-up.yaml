# The card's SET UP and EACH GAME TURN.

position:
  table: {width: 24, depth: 24}
  profiles:
    Rat: {base: 1in, stats: {Move: 4, Fight: 2, Dodge: 3, Throw: 1, Wounds: 2, Faction: Rats}}
    Owl: {base: 1in, stats: {Move: 3, Fight: 1, Dodge: 2, Throw: 3, Wounds: 2, Faction: Owls}}
  sides:
    - name: Red
      models:
        - {id: bruiser, profile: Rat}
        - {id: twin, profile: Rat, count: 2, unit: twins}
    - name: Blue
      models:
        - {id: lookout, profile: Owl}

examples:
  - name: All players' cards are in one deck, and the owner of the card drawn places its figure
    steps:
      - prompt: {text: draw, options: [bruiser, twins, lookout]}
      - lookout
      - prompt: {name: place, side: Blue}
      - [12, 12]
      - at: {lookout: [12, 12], bruiser: off table}
      - prompt: {text: draw, options: [bruiser, twins]}

  - name: A figure is placed more than twice its own Move from every enemy
    steps:
      - lookout
      - [12, 12]
      - bruiser
      - {refused: [3, 12], because: twice Move}   # exactly 8" between the bases
      - [2.9, 12]
      - at: {bruiser: [2.9, 12]}

  - name: A card places all its figures, which may stand beside friends, and then the first turn begins
    steps:
      - twins
      - prompt: {side: Red, options: [twin-1, twin-2]}
      - twin-2
      - [2, 2]
      - [3, 2]
      - bruiser
      - [4, 2]
      - [4, 9.1]                                  # over 6" is enough for the slower lookout
      - at: {twin-2: [2, 2], twin-1: [3, 2], lookout: [4, 9.1]}
      - prompt: {round: 1, text: draw, options: [bruiser, twins, lookout]}

  - name: With no place far enough, a figure goes wherever it fits
    table: {width: 6, depth: 6}
    steps:
      - lookout
      - [3, 3]
      - bruiser
      - {refused: [3, 3.5], because: lookout}
      - [3, 4]
      - at: {bruiser: [3, 4]}

  - name: Each card is drawn once a turn, and then the deck is shuffled again
    without: [twin]
    steps:
      - skip to: {round: 1}
      - lookout
      - prompt: {side: Blue, model: lookout}
      - Run
      - skip to: {model: bruiser, round: 1}
      - skip to: {round: 2}
      - prompt: {text: draw, options: [bruiser, lookout]}

  - name: The models of one card act one at a time, in their owner's order
    change: {bruiser: {at: [2, 22]}, lookout: {at: [22, 22]}}
    steps:
      - twins
      - twin-1
      - [2, 2]
      - [4, 2]
      - skip to: {round: 1}
      - twins
      - prompt: {side: Red, options: [twin-1, twin-2]}
      - twin-2
      - prompt: {model: twin-2}
      - Stay
      - prompt: {model: twin-1}
      - Stay
      - prompt: {text: draw, options: [bruiser, lookout]}
