position: positions/last-nerve.yaml

examples:
  - name: The free throw ignores contact
    steps:
      - illegal: {Throw: not in contact}
      - Strike
      - roll: [1, 1]
      - answer: {action: Throw, target: eli}
      - roll: [5, 5]
      - state: {eli: {Wounds Lost: 2}, ann: {AP: 1}}
