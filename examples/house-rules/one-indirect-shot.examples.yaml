position: positions/kill-team.yaml

examples:
  - name: A second operative must wait for the next turning point
    change:
      Rifle: {traits: [Indirect]}
      Red: {models: [{id: gunner, profile: Trooper, at: [5, 15]}]}
      grunt: {state: {Ready: no, Order: Conceal}}
    steps:
      - Shoot
      - roll: [1, 1, 1, 1]
      - roll: [1, 1, 1]
      - end
      - prompt: {model: gunner}
      - illegal: {Shoot: Out Of Shells}
      - end
      - prompt: {name: roll}
      - state: {Red: {Out Of Shells: no}}
