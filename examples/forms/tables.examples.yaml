position: positions/last-nerve.yaml

examples:
  - name: A short throw hits on 4, and the table takes an AP
    without: [bob]
    change: {eli: {at: [10, 13]}, ann: {state: {AP: 3}}}
    steps:
      - Throw
      - roll: [4, 3]
      - roll: 2
      - log: the row is "on 2 to 5"
      - not in log: tested for
      - state: {eli: {Wounds Lost: 1}, ann: {AP: 1}}

  - name: A long throw needs a 6
    without: [bob]
    change: {eli: {at: [10, 18]}}
    steps:
      - Throw
      - roll: [5, 6]
      - roll: 1
      - state: {eli: {Wounds Lost: 1}, ann: {Wounds Lost: 1}}
