position: positions/yard.yaml

examples:
  - name: Each inch of scrap costs two
    terrain: [{id: heap, traits: [Scrap], height: 0.25, rectangle: [[11, 2], [13, 8]]}]
    steps:
      - Sneak
      - {refused: [14.5, 5], because: move up to Pace}
      - [14, 5]
      - at: {wren: [14, 5]}

  - name: A thief climbs a ladder to the loft, and jumps down
    change: {wren: {at: [10, 6.4]}}
    terrain:
      - {id: ladder, traits: [Ladder], height: 3.25, rectangle: [[9, 7], [11, 7.5]]}
      - {id: loft, elevation: 3, height: 0.25, rectangle: [[9, 7.5], [13, 10]]}
      - {id: post, height: 3, rectangle: [[12.5, 9.5], [13, 10]]}
    steps:
      - Sneak
      - [10, 8.5, 3.25]
      - at: {wren: [10, 8.5, 3.25]}
      - Bolt
      - [7, 8.5, 0]
      - at: {wren: [7, 8.5, 0]}

  - name: A thief who crouches is hidden by a low wall
    change: {wren: {at: [10, 7.4]}, guard: {traits: [Sentry], facing: south, stats: {Pace: 0}}}
    terrain: [{id: wall, height: 1, rectangle: [[6, 8], [14, 8.5]]}]
    steps:
      - Crouch
      - prompt: {model: wren, round: 2}
      - not in log: guard rolls

  - name: A thief who stands behind that wall is shot at
    change: {wren: {at: [10, 7.4]}, guard: {traits: [Sentry], facing: south, stats: {Pace: 0}}}
    terrain: [{id: wall, height: 1, rectangle: [[6, 8], [14, 8.5]]}]
    steps:
      - end
      - roll: [4, 1]
      - state: {wren: {Wounds Lost: 1}}
