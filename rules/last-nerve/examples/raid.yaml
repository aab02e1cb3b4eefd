position: positions/standoff.yaml

examples:
  - name: After the last round the higher score wins
    state: {Last Round: 1}
    change: {Red: {state: {Score: 2}}}
    without: [stoat]
    steps:
      - end
      - answer: 1
      - roll: 6
      - end
      - winner: Red

  - name: A model is set down in its own camp
    position: ../battle.yaml
    steps:
      - {refused: [10, 13], because: Camp}
      - [10, 3]
      - at: {magpie: [10, 3]}

  - name: With no camp it is set down anywhere
    position: ../battle.yaml
    without: [south camp]
    steps:
      - [10, 13]
      - at: {magpie: [10, 13]}

  - name: A raid lasts five rounds
    steps:
      - skip to: {name: over}
      - log: Round 5
      - not in log: Round 6
