position: positions/last-nerve.yaml

examples:
  - name: A raging model stops on touching its enemy
    without: [bob]
    steps:
      - Rage
      - at: {ann: [10, 15]}

  - name: With no enemy in sight, the log says so
    without: [bob]
    terrain: [{id: wall, height: 5, rectangle: [[2, 13], [18, 13.5]]}]
    steps:
      - Rage
      - at: {ann: [10, 10]}
      - log: ann does not move

  - name: A blow drives its target back
    steps:
      - Strike
      - roll: [1, 1]
      - at: {bob: [13, 10]}

  - name: A stagger goes to a compass point that is drawn
    steps:
      - Stagger
      - south
      - at: {ann: [10, 7]}

  - name: On a real table the players are told how to move it
    position: positions/real-table/last-nerve.yaml
    steps:
      - Stagger
      - south
      - prompt: {text: 3" directly south}
