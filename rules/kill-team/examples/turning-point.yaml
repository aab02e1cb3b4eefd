# A turning point: initiative, the strategy phase and the order of activations.

position: positions/open-ground.yaml

examples:
  - name: Sides alternate, and in the first turning point no order is chosen
    change: {Red: {models: [{id: second, profile: Ranger, at: [5, 5]}]}}
    steps:
      - end
      - prompt: {name: action, model: grunt}
      - end
      - prompt: {name: action, model: second, round: 1}

  - name: From the second, the winner of a roll-off picks who starts, each side gains 1 CP, and orders are chosen
    steps:
      - end
      - end
      - roll: 2
      - roll: 5
      - prompt: {side: Blue, round: 2, options: [Red, Blue]}
      - Blue
      - state: {Red: {CP: 1}, Blue: {CP: 1}, scout: {Ready: yes}, grunt: {Ready: yes}}
      - none
      - none
      - none
      - none
      - prompt: {name: Order, side: Blue}
      - Conceal
      - state: {grunt: {Order: Conceal, AP: 2}}

  - name: On a tie the side that lacked initiative picks
    state: {Initiative: Red}
    steps:
      - end
      - end
      - roll: 3
      - roll: 3
      - prompt: {side: Blue, options: [Red, Blue]}

  - name: Sides play ploys in turn until both pass, and a ploy lasts for the turning point
    change: {Red: {state: {CP: 1}}}
    steps:
      - end
      - end
      - roll: 6
      - roll: 1
      - Red
      - none
      - Play A Ploy
      - {refused: Heads Down, because: costs ploy's Cost in CP}
      - Forced March
      - prompt: {side: Red, offers: [Play A Ploy]}
      - none
      - state: {Red: {CP: 2}, Blue: {CP: 0}}
      - cards: {Blue: [Forced March]}
      - none
      - none
      - Engage
      - end
      - Engage
      - end
      - cards: {Blue: []}

  - name: With a GA of 2, two operatives of one profile activate in a row
    change:
      Raider: {stats: {GA: 2}}
      Red: {models: [{id: second, profile: Ranger, at: [5, 5]}]}
      Blue:
        models:
          - {id: twin, profile: Raider, at: [20, 5]}
          - {id: triplet, profile: Raider, at: [20, 8]}
          - {id: stranger, profile: Ranger, at: [20, 17]}
    steps:
      - end
      - grunt
      - end
      - prompt: {side: Blue, options: [twin, triplet]}
      - twin
      - end
      - prompt: {name: action, model: second}

  - name: The last of its profile activates alone
    change: {grunt: {stats: {GA: 2}}}
    steps:
      - end
      - end
      - roll: 1
      - roll: 6
      - Blue
      - skip to: {name: Order}
      - Engage
      - end
      - prompt: {name: Order, text: scout}

  - name: The battle ends after four turning points, and the most victory points win
    change: {Blue: {state: {VP: 1}}}
    steps:
      - skip to: {name: roll, round: 4}
      - skip to: {name: over}
      - log: Round 4
      - not in log: Round 5
      - winner: Blue

  - name: Equal victory points are a draw
    with: [positions/one-turning-point.rules]
    steps:
      - end
      - end
      - winner: draw

  - name: A side that played a ploy may play another after the other side passes
    change: {Red: {state: {CP: 1}}}
    steps:
      - end
      - end
      - roll: 6
      - roll: 1
      - Red
      - Play A Ploy
      - Forced March
      - none
      - prompt: {side: Red, offers: [Play A Ploy]}

  - name: Heads Down costs 2 CP
    change: {Red: {state: {CP: 1}}}
    steps:
      - end
      - end
      - roll: 6
      - roll: 1
      - Red
      - Play A Ploy
      - Heads Down
      - state: {Red: {CP: 0}}

  - name: First Blood scores in the first two turning points only
    change:
      Red: {cards: [First Blood]}
      Blue: {state: {Team Losses: 1}}
      Ranger: {stats: {APL: 0}}   # so that nobody acts, and nobody else falls
      Raider: {stats: {APL: 0}}
    steps:
      - skip to: {round: 2}
      - state: {Red: {VP: 1}}
      - skip to: {name: over}
      - state: {Red: {VP: 2}}

  - name: Changes to APL add at most 1
    change: {grunt: {state: {APL Change: 2}}}
    steps:
      - end
      - state: {grunt: {AP: 3}}
