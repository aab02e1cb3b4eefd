position: positions/kill-team.yaml

examples:
  - name: Two of a shot's three points are ignored
    steps:
      - Shoot
      - roll: [3, 1, 1, 1]
      - roll: [1, 1, 1]
      - prompt: {side: Blue, dice: 3}
      - roll: [6, 5, 4]
      - measure: {Damage: 1}

  - name: So is one of a strike's two
    change: {grunt: {at: [6.5, 11]}}
    steps:
      - Fight
      - roll: [4, 1, 1]
      - roll: [1, 1, 1]
      - roll: [5, 1]
      - measure: {Damage: 1}
