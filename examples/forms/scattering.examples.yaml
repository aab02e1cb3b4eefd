position: positions/last-nerve.yaml

examples:
  - name: A shell that is aimed short drifts onto its mark
    steps:
      - Shell
      - {refused: [23, 23], because: within 14"}
      - [10, 13]
      - roll: 3
      - north
      - state: {eli: {Wounds Lost: 1}, ann: {Wounds Lost: 0}}

  - name: On a real table the players move the point, and say who is near
    position: positions/real-table/last-nerve.yaml
    steps:
      - Shell
      - done
      - roll: 2
      - east
      - prompt: {text: move the aim 2" east}
      - done
      - answer: [bob]
      - state: {bob: {Wounds Lost: 1}, ann: {Wounds Lost: 0}}
