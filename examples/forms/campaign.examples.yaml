position: positions/last-nerve.yaml

examples:
  - name: A third kill makes a veteran
    change: {ann: {state: {Experience: 2}}, bob: {stats: {Wounds: 1}}, eli: {at: [10, 11]}}
    steps:
      - answer: {action: Strike, target: bob}
      - roll: [5, 1]
      - state: {ann: {Experience: 3}}
      - Strike
      - prompt: {dice: 3}
