position: positions/last-nerve.yaml

examples:
  - name: Low dice score
    without: [bob]
    steps:
      - Feat
      - roll: [1, 2, 3]
      - state: {Red: {Score: 2}}

  - name: Each die is one higher in contact
    steps:
      - Feat
      - roll: [1, 2, 3]
      - state: {Red: {Score: 1}}
