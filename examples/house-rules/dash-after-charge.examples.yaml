position: positions/kill-team.yaml

examples:
  - name: A charger with no enemy left beside it may Dash
    start: {active: scout, done: [Charge]}
    steps:
      - legal: [Dash]
      - illegal: {Normal Move: not after Fall Back or Charge}
