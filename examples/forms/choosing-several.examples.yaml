position: positions/last-nerve.yaml

examples:
  - name: One follower of the two that it may call
    steps:
      - Call
      - di
      - none
      - north
      - at: {di: [4, 18], cy: [4, 10]}

  - name: Healing is shared out
    change: {cy: {state: {Wounds Lost: 3}}, di: {state: {Wounds Lost: 3}}}
    steps:
      - Mend
      - cy
      - di
      - state: {cy: {Wounds Lost: 2}, di: {Wounds Lost: 2}}
