position: positions/last-nerve.yaml

examples:
  - name: A model walks under a bridge, below another that stands on it
    without: [bob]
    change: {cy: {at: [13, 10, 3.5]}}
    terrain: &bridge
      - {id: span, traits: [Bridge], elevation: 3, height: 0.5, rectangle: [[12, 4], [14, 14]]}
      - {id: pier, height: 3, rectangle: [[12, 4], [14, 5]]}
    steps:
      - Walk
      - [13, 10]
      - at: {ann: [13, 10, 0], cy: [13, 10, 3.5]}

  - name: From the bridge a 4 hits, and nobody beneath it can be the target
    change: {ann: {at: [13, 13.5, 3.5]}, bob: {at: [13, 13.4]}}
    terrain: *bridge
    steps:
      - may choose: {Throw: {target: [eli]}}
      - Throw
      - roll: [4, 3]
      - state: {eli: {Wounds Lost: 1}}

  - name: On a real table the players are asked
    position: positions/real-table/last-nerve.yaml
    steps:
      - depends: {Throw: under Bridge terrain}
