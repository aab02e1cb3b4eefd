position: positions/kill-team.yaml

examples:
  - name: The defender has no save to pick, and loses dice to AP
    change:
      Rifle: {traits: [AP 2]}
      grunt: {traits: [Invulnerable Save 4+]}
    steps:
      - Shoot
      - roll: [3, 3, 1, 1]
      - prompt: {name: roll, side: Blue, dice: 1}
