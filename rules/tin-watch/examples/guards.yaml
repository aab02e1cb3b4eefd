position: positions/yard.yaml

examples:
  - name: A sentry fires at a move that passes its front, and the move goes on
    change: {wren: {at: [13, 8]}, guard: {traits: [Sentry]}}
    steps:
      - Sneak
      - [13, 14]
      - roll: [4, 1]
      - state: {wren: {Wounds Lost: 1}}
      - at: {wren: [13, 14]}

  - name: A sentry misses a move behind its back, and marches on
    change: {wren: {at: [7, 8]}, guard: {traits: [Sentry]}}
    steps:
      - Sneak
      - [7, 14]
      - end
      - at: {guard: [14, 12]}
      - not in log: guard rolls

  - name: A sentry that cannot march on turns round
    change: {guard: {traits: [Sentry], at: [23.5, 12]}}
    steps:
      - end
      - log: guard turns to face west

  - name: A thief is safe beyond a sentry's Sight
    change: {wren: {at: [10, 1]}, guard: {traits: [Sentry], facing: south}}
    steps:
      - end
      - not in log: guard rolls

  - name: The Alarm lets a sentry see further
    state: {Alarm: 1}
    change: {wren: {at: [10, 1]}, guard: {traits: [Sentry], facing: south}}
    steps:
      - end
      - roll: [6, 6]
      - state: {wren: {Wounds Lost: 2}}

  - name: A hound runs at the nearest thief, and bites
    change: {wren: {at: [10, 7]}, guard: {traits: [Hound]}}
    steps:
      - end
      - at: {guard: [10, 8]}
      - roll: [5, 1]
      - state: {wren: {Wounds Lost: 1}}

  - name: A hound with no thief near it wanders
    change: {wren: {at: [22, 1]}, guard: {traits: [Hound]}}
    steps:
      - end
      - west
      - at: {guard: [6, 12]}
      - log: guard turns to face west

  - name: A boiler scalds each thief under its cone
    change:
      wren: {at: [10, 8]}
      guard: {traits: [Boiler]}
      Crew: {models: [{id: pip, profile: Cutpurse, at: [11, 6.5]}, {id: marl, profile: Cutpurse, at: [15, 8]}]}
    steps:
      - end
      - pip
      - end
      - end
      - roll: [4, 1]
      - roll: [4, 4]
      - state: {wren: {Wounds Lost: 1}, pip: {Wounds Lost: 2}, marl: {Wounds Lost: 0}}
