position: positions/kill-team.yaml

examples:
  - name: Two critical hits and a normal one become two normal hits
    terrain:
      - {id: ruin, traits: [Heavy], height: 1, outline: [[10, 8], [11, 8], [11, 14], [10, 14]]}
    steps:
      - legal: [Shoot]
      - Shoot
      - roll: [6, 6, 3, 1]
      - roll: [1, 1, 1]
      - measure: {Damage: 6}

  - name: A clear shot loses nothing
    steps:
      - Shoot
      - roll: [6, 3, 1, 1]
      - roll: [1, 1, 1]
      - measure: {Damage: 7}
