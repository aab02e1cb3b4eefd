position: positions/last-nerve.yaml

examples:
  - name: A bonus adds to the total, and is not another die
    without: [bob]
    change: {ann: {stats: {Shots: D6+1}, traits: [Quick]}}
    steps:
      - Throw
      - roll: 3
      - prompt: {dice: 5}
