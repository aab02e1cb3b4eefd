position: positions/last-nerve.yaml

examples:
  - name: An inch of mud costs two
    without: [bob]
    terrain: [{id: bog, traits: [Mud], passable: true, rectangle: [[11, 8], [12, 12]]}]
    steps:
      - Walk
      - {refused: [13.5, 10], because: move up to Pace}
      - [13, 10]
      - log: at a cost of 4"

  - name: Wire caps only the move that touches it
    without: [bob]
    terrain: [{id: coil, traits: [Wire], passable: true, rectangle: [[11, 8], [12, 12]]}]
    steps:
      - Walk
      - {refused: [13.5, 10], because: 3"}
      - [10, 6]
      - at: {ann: [10, 6]}

  - name: On a real table the players say whether the move will touch wire
    position: positions/real-table/last-nerve.yaml
    steps:
      - Walk
      - yes
      - prompt: {text: move up to 3"}
