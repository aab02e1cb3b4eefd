position: positions/kill-team.yaml

examples:
  - name: The scout shoots once, in the grunt's activation
    steps:
      - Guard
      - prompt: {model: grunt}
      - Dash
      - [15, 11]
      - prompt: {side: Red, options: [Shoot, none]}
      - Shoot
      - roll: [3, 1, 1, 1]
      - roll: [1, 1, 1]
      - state: {grunt: {Wounds Lost: 3}, scout: {On Guard: no}}
      - prompt: {model: grunt}
