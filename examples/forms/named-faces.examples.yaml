position: positions/last-nerve.yaml

examples:
  - name: Faces are typed and counted by name
    steps:
      - Plunder
      - roll: [Sabre, Sabre, Flag]
      - state: {Red: {Score: 2}, ann: {Wounds Lost: 1}}
