position: positions/street-brawl.yaml

examples:
  - name: Walking away gives the lookout an attack
    steps:
      - Walk
      - [8, 12]
      - prompt: {name: roll, side: Blue}
      - roll: 8
      - roll: 2
      - state: {bruiser: {Wounds Lost: 1}}

  - name: Staying in contact gives none
    steps:
      - Walk
      - [11, 12]
      - prompt: {name: action, model: bruiser}
