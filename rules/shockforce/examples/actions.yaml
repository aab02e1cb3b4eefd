# Moving and reserve markers. The card leaves the details to the rulebook, so they are our reading.

position: positions/field.yaml

examples:
  - name: A model moves up to its Mv, once, and may then act
    steps:
      - Move
      - {refused: [10.1, 12], because: move up to Mv}
      - [10, 12]
      - legal: [Fire, Reserve]
      - illegal: {Move: not after Move}

  - name: Nothing follows Fire, Close Combat or Reserve
    start: {active: warden, done: [Fire]}
    steps:
      - illegal: {Move: performed Fire, Fire: performed Fire, Close Combat: performed Fire, Reserve: performed Fire}

  - name: A model may walk out of contact
    change: {warden: {at: [11, 12]}}
    steps:
      - Move
      - [6, 12]
      - at: {warden: [6, 12]}

  - name: A reserve marker is spent to fire after an enemy's move
    steps:
      - Reserve
      - state: {warden: {Holding Fire: yes}}
      - raider
      - Move
      - [10, 12]
      - prompt: {side: Red, options: [Fire, none]}
      - Fire
      - roll: [1, 1, 1, 1]        # 3 for the Rifle and 1 for not moving
      - roll: [6, 6]
      - state: {warden: {Holding Fire: no}}
      - prompt: {model: raider, offers: Fire}

  - name: A model that declines to fire keeps its marker
    change: {raider: {state: {Holding Fire: yes}}}
    steps:
      - Move
      - [6, 12]
      - none
      - state: {raider: {Holding Fire: yes}}

  - name: Held fire gains no die if the model moved this turn
    steps:
      - Move
      - [6, 12]
      - Reserve
      - raider
      - Move
      - [10, 12]
      - Fire
      - prompt: {side: Red, dice: 3}

  - name: A unit's reserve markers are removed when it activates
    change: {raider: {state: {Holding Fire: yes}}, straggler: {state: {Holding Fire: yes}}}
    steps:
      - end
      - raider
      - state: {raider: {Holding Fire: no}, straggler: {Holding Fire: yes}}
