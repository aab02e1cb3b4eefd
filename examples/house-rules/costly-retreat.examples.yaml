position: positions/kill-team.yaml

examples:
  - name: Falling back takes both AP
    change: {grunt: {at: [6.5, 11]}}
    steps:
      - Fall Back
      - [2, 11]
      - log: scout performs Fall Back (2 AP)
      - state: {scout: {AP: 0}}
