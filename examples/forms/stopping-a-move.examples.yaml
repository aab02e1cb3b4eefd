position: positions/last-nerve.yaml

examples:
  - name: A move that would pass an enemy stops by it
    change: {bob: {at: [13, 11.2]}}
    steps:
      - Walk
      - [14, 10]
      - at: {ann: [11.39, 10]}

  - name: A model that has been stopped can walk away
    change: {bob: {at: [13, 11.2]}, ann: {state: {AP: 2}}}
    steps:
      - Walk
      - [14, 10]
      - Walk
      - [9, 10]
      - at: {ann: [9, 10]}

  - name: On a real table the players are asked
    position: positions/real-table/last-nerve.yaml
    steps:
      - Walk
      - done
      - prompt: interruption
      - done
      - not in log: Moving ends
