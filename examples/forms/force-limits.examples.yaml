position: positions/last-nerve.yaml

examples:
  - name: A gang that is at both limits may play
    start: set-up
    change: {ann: {traits: [Sniper]}}
    steps:
      - prompt: {side: Red, round: 1}
