position: positions/shockforce.yaml

examples:
  - name: Three fours lose to a five and a four
    steps:
      - answer: {action: Fire, target: raider}
      - roll: [4, 4, 4]
      - roll: [5, 4, 1]
      - measure: {Kill: no}
