position: positions/last-nerve.yaml

examples:
  - name: A model in smoke is hidden
    without: [bob]
    terrain: [{id: cloud, traits: [Smoke], height: 4, circle: {at: [10, 16], across: 4}}]
    steps:
      - illegal: {Throw: visible}

  - name: A model in a wood is seen
    without: [bob]
    terrain: [{id: copse, traits: [Wood], height: 4, circle: {at: [10, 16], across: 4}}]
    steps:
      - legal: [Throw]

  - name: A model behind a wood is hidden
    without: [bob]
    terrain: [{id: copse, traits: [Wood], height: 4, circle: {at: [10, 13], across: 4}}]
    steps:
      - illegal: {Throw: visible}
