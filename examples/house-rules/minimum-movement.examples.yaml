position: positions/kill-team.yaml

examples:
  - name: An injured operative with a Movement of 5 still moves 4
    change: {scout: {stats: {Movement: 5}, state: {Wounds Lost: 6}}}
    steps:
      - Normal Move
      - {refused: [9.5, 11], because: move up to Movement}
      - [9, 11]
      - at: {scout: [9, 11]}
