position: positions/saltmarch.yaml

examples:
  - name: A unit arrives together, and then moves together
    change: {ann: {at: off}, bo: {at: off}, cy: {at: off}}
    steps:
      - Surface
      - {refused: [12, 18], because: more than 6" from any enemy}
      - {refused: {ann: [28, 5], bo: [30, 5], cy: [34, 5]}, because: in coherency}
      - answer: {ann: [28, 5], bo: [30, 5], cy: [32, 5]}
      - north
      - at: {ann: [28, 7], cy: [32, 7]}
