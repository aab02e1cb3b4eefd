position: positions/kill-team.yaml

examples:
  - name: With no one left to activate, the grunt moves 2 inches
    change:
      Red: {models: [{id: gunner, profile: Trooper, at: [5, 15]}]}
      grunt: {state: {Ready: no}}
    steps:
      - end
      - prompt: {name: veteran, side: Blue}
      - grunt
      - legal: [Normal Move, Shoot]
      - illegal: [Overwatch]
      - Normal Move
      - {refused: [20, 11], because: move up to Movement}
      - [19, 11]
      - prompt: {model: gunner}
      - Normal Move
      - [11, 15]                # the limit is gone again
      - at: {grunt: [19, 11], gunner: [11, 15]}
