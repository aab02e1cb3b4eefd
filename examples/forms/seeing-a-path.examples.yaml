position: positions/last-nerve.yaml

examples:
  - name: A gap of a tenth of an inch shows a path that passes it
    without: [bob]
    change: {ann: {at: [8, 10]}}
    terrain:
      - {id: left, height: 5, rectangle: [[2, 13], [9.95, 13.5]]}
      - {id: right, height: 5, rectangle: [[10.05, 13], [18, 13.5]]}
    steps:
      - Walk
      - [12, 10]
      - state: {ann: {Wounds Lost: 1}}

  - name: A whole wall hides it
    without: [bob]
    change: {ann: {at: [8, 10]}}
    terrain: [{id: wall, height: 5, rectangle: [[2, 13], [18, 13.5]]}]
    steps:
      - Walk
      - [12, 10]
      - state: {ann: {Wounds Lost: 0}}

  - name: On a real table the players are asked
    position: positions/real-table/last-nerve.yaml
    steps:
      - Walk
      - done
      - prompt: {name: question, text: watching}
      - 1
      - state: {ann: {Wounds Lost: 1}}
