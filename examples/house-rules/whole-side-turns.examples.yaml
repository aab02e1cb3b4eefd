position: positions/shockforce.yaml

examples:
  - name: Red's second unit goes before Blue's first
    change: {Red: {models: [{id: spotter, profile: Soldier, at: [5, 4]}]}}
    steps:
      - end
      - prompt: {model: spotter}
      - end
      - prompt: {side: Blue}
