position: positions/last-nerve.yaml

examples:
  - name: A prayer makes a double, which is spent
    change: {Red: {state: {Luck: [4, 6]}}}
    steps:
      - illegal: [Surge]
      - Pray
      - Surge
      - state: {Red: {Luck: [6]}, ann: {AP: 3}}

  - name: Only two of three 4s hit
    change: {ann: {stats: {Might: 3}}}
    steps:
      - Strike
      - roll: [4, 4, 4]
      - measure: {Damage: 2}
