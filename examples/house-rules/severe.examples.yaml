position: positions/kill-team.yaml

examples:
  - name: Severe makes one critical hit, and Rending a second
    change: {Rifle: {traits: [Rending, Severe]}}
    steps:
      - Shoot
      - roll: [3, 3, 1, 1]
      - roll: [1, 1, 1]
      - measure: {Damage: 8}

  - name: It does nothing beside a critical hit
    change: {Rifle: {traits: [Severe]}}
    steps:
      - Shoot
      - roll: [6, 3, 1, 1]
      - roll: [1, 1, 1]
      - measure: {Damage: 7}
