position: positions/last-nerve.yaml

examples:
  - name: A model turns before it can throw
    change: {ann: {facing: south-east}}
    without: [bob]
    steps:
      - illegal: {Throw: front 180 degrees}
      - Wheel
      - {refused: north, because: 90 degrees}
      - north-east
      - legal: [Throw]

  - name: On a real table the players are asked
    position: positions/real-table/last-nerve.yaml
    steps:
      - depends: {Throw: front 180 degrees}
