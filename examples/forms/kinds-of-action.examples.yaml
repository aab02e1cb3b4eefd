position: positions/last-nerve.yaml

examples:
  - name: One Ability bars the other
    steps:
      - Brace
      - state: {ann: {AP: 1}}
      - illegal: {Rampage: not after Ability}

  - name: A model flinches only in another's activation
    steps:
      - illegal: {Flinch: only as a reaction}
      - Strike
      - roll: [1, 1]
      - Flinch
      - east
      - at: {bob: [12, 10]}
