position: positions/last-nerve.yaml

examples:
  - name: Each copy scores once
    steps:
      - Cash In
      - Red's Windfall 1
      - Cash In
      - state: {Red: {Score: 2}}
      - illegal: [Cash In]
