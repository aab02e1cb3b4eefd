# Hiding, public transit and objectives. The card only names them, so the details are invented.

position: positions/street.yaml

examples:
  - name: Each needs the model to be touching the right thing
    start: {active: bruiser, done: [Stay]}
    markers: [{id: bus stop, at: [5, 13.1], base: 1in, traits: [Public Transit, Hiding Place, Objective]}]
    steps:
      - illegal: {Hide: Hiding Place, Enter Transit: Public Transit, Complete Objective: only if touching objective}

  - name: Hiding ends the activation, and a Hidden model cannot be thrown at
    markers: [{id: bins, at: [5, 13], base: 1in, traits: [Hiding Place]}]
    change: {sidekick: {at: [12, 6]}}
    steps:
      - Stay
      - Hide
      - state: {bruiser: {Hidden: yes}}
      - lookout
      - Stay
      - may choose: {Throw: {target: [sidekick]}}

  - name: A model may hide after it has thrown
    markers: [{id: bins, at: [5, 13], base: 1in, traits: [Hiding Place]}]
    start: {active: bruiser, done: [Stay, Throw]}
    steps:
      - legal: Hide

  - name: A model touching an enemy cannot hide
    markers: [{id: bins, at: [5, 13], base: 1in, traits: [Hiding Place]}]
    change: {lookout: {at: [6, 12]}}
    steps:
      - Stay
      - illegal: {Hide: not in contact}

  - name: A model stays Hidden until it attacks
    change: {bruiser: {state: {Hidden: yes}}}
    steps:
      - Stay
      - state: {bruiser: {Hidden: yes}}
      - Throw
      - state: {bruiser: {Hidden: no}}

  - name: Moving gives a model away, and so does an enemy's touch
    change: {bruiser: {state: {Hidden: yes}}, lookout: {state: {Hidden: yes}}, runner: {state: {Hidden: yes}}}
    steps:
      - Run
      - [11, 12]
      - state: {bruiser: {Hidden: no}, lookout: {Hidden: no}, runner: {Hidden: yes}}

  - name: A model rides from one transit point to another, and acts when it arrives
    without: [sidekick, runner]
    change: {lookout: {at: [22, 2]}}
    markers:
      - {id: bus stop, at: [5, 17], base: 1in, traits: [Public Transit]}
      - {id: station, at: [20, 20], base: 1in, traits: [Public Transit]}
    steps:
      - Walk
      - [5, 16]
      - Enter Transit
      - at: {bruiser: off table}
      - log: Activation ends
      - prompt: {model: lookout}
      - Stay
      - bruiser
      - {refused: [12, 12], because: must be touching}
      - [19, 20]
      - state: {bruiser: {In Transit: no}}
      - prompt: {model: bruiser, round: 2, options: [Stay, Walk, Run]}

  - name: Completing an objective scores 1 and uses it up
    markers: [{id: cash box, at: [10, 12], base: 1in, traits: [Objective]}]
    steps:
      - Walk
      - [9, 12]
      - Complete Objective
      - state: {Red: {Score: 1}, Blue: {Score: 0}}
      - removed: cash box

  - name: A model that ran cannot complete an objective
    markers: [{id: cash box, at: [5, 13], base: 1in, traits: [Objective]}]
    start: {active: bruiser, done: [Run]}
    steps:
      - illegal: {Complete Objective: not after Run}
