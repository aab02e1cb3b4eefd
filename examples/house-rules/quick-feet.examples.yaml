position: positions/kill-team.yaml

examples:
  - name: Dash may follow a Charge but not a shot
    change: {scout: {stats: {APL: 4}}}
    start: {active: scout, done: [Charge]}
    steps:
      - legal: [Dash]
      - Shoot
      - roll: [1, 1, 1, 1]
      - roll: [1, 1, 1]
      - illegal: {Dash: not after Shoot}

  - name: Sprint goes 6 inches further than a move
    steps:
      - Sprint
      - [16, 15]
      - state: {scout: {AP: 0}}
