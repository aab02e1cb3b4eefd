position: positions/last-nerve.yaml

examples:
  - name: A Zombie rises beside its master
    steps:
      - Raise
      - {refused: [10, 5], because: touching it}
      - [10, 9.005]
      - at: {zombie-1: on table}
