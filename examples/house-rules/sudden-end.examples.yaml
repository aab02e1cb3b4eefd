position: positions/street-brawl.yaml

examples:
  - name: A 4 plays on after the fifth turn, and a 3 ends the sixth
    change:
      bruiser: {stats: {Move: 0}}
      lookout: {stats: {Move: 0}, at: [23, 23]}
    steps:
      - skip to: {round: 5, name: roll}
      - roll: 4
      - skip to: {round: 6, name: roll}
      - roll: 3
      - winner: draw
