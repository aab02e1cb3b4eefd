position: positions/last-nerve.yaml

examples:
  - name: The cone takes friend and foe, and misses those beside it
    change: {di: {at: [11, 14]}}
    steps:
      - answer: {action: Flame, target: eli}
      - state: {eli: {Wounds Lost: 1}, di: {Wounds Lost: 1}, bob: {Wounds Lost: 0}, ann: {Wounds Lost: 0}}

  - name: On a real table the players say who is under it
    position: positions/real-table/last-nerve.yaml
    steps:
      - Flame
      - prompt: {text: 8" cone, options: [bob]}
      - answer: [bob]
      - state: {bob: {Wounds Lost: 1}}
