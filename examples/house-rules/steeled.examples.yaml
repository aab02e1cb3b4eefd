position: positions/shockforce.yaml

examples:
  - name: A unit that passes is steeled
    steps:
      - answer: {action: Fire, target: raider}
      - roll: [6, 6, 6]
      - roll: [1, 1, 1]
      - end
      - roll: [4, 4, 4]
      - state: {raiders: {Steeled: yes}}

  - name: A steeled unit skips one test
    change: {Blue: {units: {raiders: {state: {Steeled: yes}}}}}
    steps:
      - answer: {action: Fire, target: raider}
      - roll: [6, 6, 6]
      - roll: [1, 1, 1]
      - end
      - prompt: {round: 2, dice: 1}
      - state: {raiders: {Steeled: no}}
