position: positions/saltmarch.yaml

examples:
  - name: The whole unit digs in, for one Order
    steps:
      - Dig In
      - state: {file: {Prone: yes, Orders: 1}}
