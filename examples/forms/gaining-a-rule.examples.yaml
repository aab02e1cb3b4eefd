position: positions/saltmarch.yaml

examples:
  - name: Guns that were brought up close have a shot more
    change: {dag: {at: [10, 11]}, eli: {at: [12, 11]}, fay: {at: [14, 11]}}
    steps:
      - Advance
      - [12, 7]
      - Fire
      - none
      - prompt: {dice: 6}
