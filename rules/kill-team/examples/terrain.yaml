# TERRAIN, for a move. The scout has 6" of Movement, and its base ends at 5.5" across.

position: positions/open-ground.yaml

examples:
  - name: A path through a wall is refused
    terrain: [{id: wall, traits: [Heavy], height: 3, outline: [[7, 10], [7.5, 10], [7.5, 12], [7, 12]]}]
    steps:
      - Normal Move
      - {refused: [[9, 11]], because: [move up to Movement, wall is in the way, no rule allows Crossing]}
      - [[6.5, 12.6], [8, 12.6], [9, 12]]
      - at: {scout: [9, 12]}

  - name: So is a path through a base, or off the table
    change: {Red: {models: [{id: second, profile: Ranger, at: [7, 11]}]}}
    steps:
      - Normal Move
      - {refused: [[9, 11]], because: second is in the way}
      - {refused: [[0.4, 11]], because: off the table}

  - name: Traversable terrain costs 2"
    terrain: [{id: pipes, traits: [Traversable], height: 1, outline: [[7, 1], [7.5, 1], [7.5, 21], [7, 21]]}]
    steps:
      - Normal Move
      - {refused: [9.1, 11], because: move up to Movement}
      - [9, 11]
      - at: {scout: [9, 11]}

  - name: So does a Barricade
    terrain: [{id: barricade, traits: [Barricade], height: 1, outline: [[7, 10], [7.25, 10], [7.25, 12], [7, 12]]}]
    steps:
      - Normal Move
      - {refused: [[9.1, 11]], because: move up to Movement}
      - [[9, 11]]
      - at: {scout: [9, 11]}

  - name: Insignificant terrain costs nothing
    terrain: [{id: litter, traits: [Insignificant], height: 1, outline: [[7, 1], [7.5, 1], [7.5, 21], [7, 21]]}]
    steps:
      - Normal Move
      - [11, 11]
      - at: {scout: [11, 11]}

  - name: A climb of 3" costs 4"
    terrain: [&block {id: block, traits: [Climbable], height: 3, outline: [[6, 8], [12, 8], [12, 14], [6, 14]]}]
    steps:
      - Normal Move
      - {refused: [7.1, 11], because: move up to Movement}
      - [7, 11]
      - at: {scout: [7, 11, 3]}

  - name: A climb starts within 1" of the terrain
    change: {scout: {at: [4, 11], stats: {Movement: 10}}}
    terrain: [*block]
    steps:
      - Normal Move
      - {refused: [[7, 11, 3]], because: no rule allows Climbing}
      - [[4.5, 11, 0], [7, 11, 3]]
      - at: {scout: [7, 11, 3]}

  - name: Terrain that is not Climbable cannot be climbed
    terrain: [{id: block, traits: [Heavy], height: 2, outline: [[6, 8], [12, 8], [12, 14], [6, 14]]}]
    steps:
      - Normal Move
      - {refused: [7, 11], because: move up to Movement}

  - name: A drop of 3" costs 2"
    change: {scout: {at: [7, 11, 3]}}
    terrain: [*block]
    steps:
      - Normal Move
      - {refused: [2.9, 11], because: move up to Movement}
      - [3, 11]
      - at: {scout: [3, 11]}

  - name: A jump is made on a 2+
    change: &on-the-roof {scout: {at: [5, 11, 4]}}
    terrain: &roofs
      - {id: near, traits: [Heavy], height: 4, outline: [[3, 9], [6, 9], [6, 13], [3, 13]]}
      - {id: far, traits: [Heavy], height: 4, outline: [[8.5, 9], [12, 9], [12, 13], [8.5, 13]]}
    steps:
      - Normal Move
      - [10, 11]
      - roll: 2
      - at: {scout: [10, 11, 4]}

  - name: On a 1 the action ends at the edge, and is paid for
    change: *on-the-roof
    terrain: *roofs
    steps:
      - Normal Move
      - [[10, 11, 4]]
      - roll: 1
      - at: {scout: [6, 11, 4]}
      - state: {scout: {AP: 1}}
      - illegal: {Normal Move: not after itself}

  - name: A gap of more than 3" cannot be jumped
    change: *on-the-roof
    terrain:
      - {id: near, traits: [Heavy], height: 4, outline: [[3, 9], [6, 9], [6, 13], [3, 13]]}
      - {id: far, traits: [Heavy], height: 4, outline: [[9.2, 9], [12, 9], [12, 13], [9.2, 13]]}
    steps:
      - Normal Move
      - {refused: [10, 11], because: move up to Movement}

  - name: Nor can a difference in height of more than 2"
    change: *on-the-roof
    terrain:
      - {id: near, traits: [Heavy], height: 4, outline: [[3, 9], [6, 9], [6, 13], [3, 13]]}
      - {id: far, traits: [Heavy], height: 6.5, outline: [[8.5, 9], [12, 9], [12, 13], [8.5, 13]]}
    steps:
      - Normal Move
      - {refused: [10, 11], because: move up to Movement}

  - name: A jump of 3" across and 2" up costs only the distance across
    change: *on-the-roof
    terrain:
      - {id: near, traits: [Heavy], height: 4, outline: [[3, 9], [6, 9], [6, 13], [3, 13]]}
      - {id: far, traits: [Heavy], height: 6, outline: [[9, 9], [12, 9], [12, 13], [9, 13]]}
    steps:
      - Normal Move
      - [11, 11]
      - roll: 2
      - at: {scout: [11, 11, 6]}

  - name: Fly jumps without a roll
    change: {scout: {at: [5, 11, 4], traits: [Fly]}}
    terrain: *roofs
    steps:
      - Normal Move
      - [[10, 11, 4]]
      - at: {scout: [10, 11, 4]}
      - prompt: action

  - name: Fly pays nothing for height, even in a Dash
    change: {scout: {traits: [Fly]}}
    terrain: [{id: block, traits: [Heavy], height: 5, outline: [[6, 8], [12, 8], [12, 14], [6, 14]]}]
    steps:
      - Dash
      - [8, 11]
      - at: {scout: [8, 11, 5]}

  - name: Fly must end where the base fits
    change: {scout: {traits: [Fly]}, Red: {models: [{id: second, profile: Ranger, at: [7, 11]}]}}
    steps:
      - Normal Move
      - {refused: [7.5, 11], because: second is in the way}
