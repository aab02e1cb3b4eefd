position: positions/last-nerve.yaml

examples:
  - name: All of the base must be that near
    change: {ann: {at: [2.6, 20]}}
    steps:
      - illegal: {Flee: table edge}

  - name: A model by the edge gets away
    change: {ann: {at: [2.5, 20]}}
    steps:
      - Flee
      - at: {ann: off table}
      - state: {Red: {Score: 1}}

  - name: On a real table the players are asked
    position: positions/real-table/last-nerve.yaml
    steps:
      - depends: {Flee: wholly within 3" of}
