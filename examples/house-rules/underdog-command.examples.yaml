position: positions/kill-team.yaml

examples:
  - name: Red takes initiative, so Blue gains 2 CP
    steps:
      - end
      - end
      - roll: 6
      - roll: 1
      - Red
      - state: {Red: {CP: 1}, Blue: {CP: 2}}
