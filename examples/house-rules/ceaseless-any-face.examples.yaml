position: positions/kill-team.yaml

examples:
  - name: The shooter picks the 2s
    change: {Rifle: {traits: [Ceaseless]}}
    steps:
      - Shoot
      - roll: [1, 2, 2, 5]
      - prompt: {name: face, options: [1, 2, 5, none]}
      - answer: 2
      - roll: [4, 4]
      - log: rerolls 2 2 into 4 4
