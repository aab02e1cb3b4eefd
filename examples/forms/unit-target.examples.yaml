position: positions/saltmarch.yaml

examples:
  - name: Three guns roll together at one unit
    steps:
      - may choose: {Pin: {target: [pack]}}
      - Pin
      - roll: [6, 6, 1]
      - state: {pack: {Orders: 1}}
