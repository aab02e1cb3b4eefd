position: positions/last-nerve.yaml

examples:
  - name: A 6 adds a die, which may add another
    steps:
      - Strike
      - roll: [6, 1]
      - roll: 6
      - roll: 5
      - measure: {Damage: 3}

  - name: The winner of the roll-off rolls tens and units
    steps:
      - Wager
      - Blue
      - roll: 3
      - roll: 5
      - state: {Blue: {Score: 35}}
