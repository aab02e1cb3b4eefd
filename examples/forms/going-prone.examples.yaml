position: positions/last-nerve.yaml

examples:
  - name: A low wall hides a model that lies behind it
    without: [bob]
    change: {eli: {state: {Prone: yes}}}
    terrain: &wall [{id: wall, height: 1, rectangle: [[6, 15], [14, 15.4]]}]
    steps:
      - illegal: {Throw: visible}

  - name: It does not hide one that stands, unless the thrower lies down
    without: [bob]
    change: {eli: {at: [10, 17]}, ann: {at: [10, 14.4]}}
    terrain: *wall
    steps:
      - legal: [Throw]
      - Lie Down
      - illegal: {Throw: visible}
