position: positions/street-brawl.yaml

examples:
  - name: Blue's event card comes up, and the lookout slips away
    steps:
      - Stay
      - end
      - Blue's Sidestep
      - lookout
      - {refused: [15, 12], because: move up to 2"}
      - [14, 12]
      - at: {lookout: [14, 12]}
