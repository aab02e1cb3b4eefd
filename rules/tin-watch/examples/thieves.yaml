position: positions/yard.yaml

examples:
  - name: Thieves break in along the south edge
    start: set-up
    change: {wren: {at: off}}
    steps:
      - {refused: [10, 3], because: south edge}
      - [10, 2.5]
      - prompt: {model: wren, round: 1}

  - name: A thief sneaks once, and then bolts, which raises the Alarm
    steps:
      - illegal: {Bolt: only after Sneak}
      - Sneak
      - {refused: [17, 5], because: move up to Pace}
      - [16, 5]
      - illegal: {Sneak: not after Sneak}
      - Bolt
      - [22, 5]
      - state: {game: {Alarm: 1}}

  - name: A strongbox that is in reach and in sight is cracked
    markers:
      - {id: near, traits: [Strongbox], at: [9, 5]}
      - {id: walled, traits: [Strongbox], at: [11.6, 5]}
      - {id: far, traits: [Strongbox], at: [10, 8]}
    terrain: [{id: wall, height: 3, rectangle: [[10.6, 2], [10.8, 8]]}]
    steps:
      - may choose: {Crack: {box: [near]}}
      - Crack
      - state: {wren: {Loot: 1}}
      - removed: [near]

  - name: Only a thief with Loot slips away, and only by an edge
    steps:
      - illegal: {Slip Away: [Loot is above 0, table edge]}

  - name: A crew that brings away its Quota wins, and gains by it
    change: {wren: {at: [10, 1], state: {Loot: 2}}}
    steps:
      - Slip Away
      - state: {Crew: {Haul: 2, Bombs: 3, Smoke Pots: 3}, wren: {Cunning: 1}}
      - winner: Crew

  - name: At dawn the Watch beats a crew that is short
    state: {Dawn: 1}
    steps:
      - end
      - winner: Watch

  - name: A thief who fell is caught on a 1
    change: &fallen {wren: {state: {Wounds Lost: 2}}, guard: {traits: [Sentry], facing: south}}
    steps:
      - end
      - roll: [6, 1]
      - roll: 1
      - log: wren leaves

  - name: A thief who fell and got away is scarred
    change: *fallen
    steps:
      - end
      - roll: [6, 1]
      - roll: 2
      - state: {wren: {Scars: 1, Cunning: 0}}

  - name: Cunning adds a die, and Scars slow a thief down to 3 inches
    change: {wren: {at: [10, 10.5], state: {Cunning: 2, Scars: 5}}}
    steps:
      - Strike
      - prompt: {dice: 3}
      - roll: [1, 1, 1]
      - Sneak
      - {refused: [13.5, 10.5], because: move up to Pace}
      - [13, 10.5]

  - name: A guard that is struck from the side is hit on 4+, and turns round
    change: {wren: {at: [10, 10.5]}}
    steps:
      - Strike
      - roll: [3, 4]
      - measure: {Damage: 1, Kill: no}
      - log: guard turns to face south

  - name: A guard that is struck from behind is hit on 2+
    change: {wren: {at: [8.5, 12]}, guard: {state: {Wounds Lost: 1}}}
    steps:
      - Strike
      - roll: [2, 3]
      - measure: {Kill: yes}

  - name: No guard is struck through a wall
    change: {wren: {at: [10, 10.5]}}
    terrain: [{id: wall, height: 3, rectangle: [[6, 11.2], [14, 11.3]]}]
    steps:
      - illegal: {Strike: target is visible}

  - name: A bomb scatters, wounds whoever is under it, and turns every guard
    steps:
      - Lob Bomb
      - {refused: [20, 20], because: within 8"}
      - [10, 9]
      - roll: 3
      - north
      - roll: 2
      - state: {guard: {Wounds Lost: 2}, wren: {Wounds Lost: 0}, Crew: {Bombs: 1}, game: {Alarm: 1}}
      - log: guard turns to face south

  - name: Smoke is lobbed over a wall, up to 6 inches
    terrain: [{id: wall, height: 6, rectangle: [[6, 7], [14, 7.5]]}]
    steps:
      - Lob Smoke
      - {refused: [18, 5], because: within 6"}
      - [10, 10]
      - log: smoke-1 is set down at 10, 10

  - name: Smoke hides a move from a sentry, until the wind takes it
    change: {guard: {traits: [Sentry], facing: south, stats: {Pace: 0}}}
    steps:
      - Lob Smoke
      - [10, 8.5]
      - Sneak
      - [11, 5]
      - prompt: {name: roll, dice: 1}
      - roll: 5
      - state: {wren: {Wounds Lost: 0}}
      - removed: [smoke-1]
