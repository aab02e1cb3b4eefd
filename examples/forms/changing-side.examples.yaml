position: positions/last-nerve.yaml

examples:
  - name: A thrall is no longer a target
    change: {ann: {state: {AP: 3}}}
    steps:
      - Enthral
      - roll: 3
      - log: bob joins Red
      - illegal: [Strike]
