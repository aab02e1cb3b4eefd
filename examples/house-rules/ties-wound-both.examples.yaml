position: positions/street-brawl.yaml

examples:
  - name: Seven against seven
    steps:
      - Stay
      - Fight
      - roll: 5
      - roll: 5
      - state: {bruiser: {Wounds Lost: 1}, lookout: {Wounds Lost: 1}}
