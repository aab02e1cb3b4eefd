position: positions/kill-team.yaml

examples:
  - name: A concealed operative cannot hide behind a friend
    change:
      grunt: {state: {Order: Conceal}}
      Blue: {models: [{id: shield, profile: Trooper, at: [15.8, 11.6]}]}
    steps:
      - may choose: {Shoot: {target: [grunt, shield]}}
