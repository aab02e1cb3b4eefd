# Each correction. The Rifle hits on 3+ for 3 or 4, and the Blade on 4+ for 3 or 5.

position: ../examples/positions/open-ground.yaml

examples:
  - name: Fall Back costs 2 AP
    change: {grunt: {at: [6.5, 11]}, scout: {stats: {APL: 3}}}
    steps:
      - Fall Back
      - [2, 11]
      - state: {scout: {AP: 1}}

  - name: An enemy within engagement range of a friend cannot be shot
    change: {Red: {models: [{id: second, profile: Ranger, at: [15, 9]}]}}
    steps:
      - illegal: {Shoot: not if any enemy other than shooter engaged with it}

  - name: Operatives that cannot see each other are not within engagement range
    change: {grunt: {at: [6.8, 11]}}
    terrain: [{id: wall, traits: [Heavy], height: 3, outline: [[5.8, 5], [6, 5], [6, 17], [5.8, 17]]}]
    steps:
      - illegal: {Fight: only within engagement range}
      - legal: [Normal Move, Dash]

  - name: Those that can, are
    change: {grunt: {at: [6.8, 11]}}
    steps:
      - legal: [Fight]

  - name: Rending may be used
    change: {Rifle: {traits: [Rending]}}
    steps:
      - Shoot
      - roll: [6, 3, 1, 1]
      - Rend
      - roll: [1, 1, 1]
      - measure: {Damage: 8}

  - name: Rending may be declined
    change: {Rifle: {traits: [Rending]}}
    steps:
      - Shoot
      - roll: [6, 3, 1, 1]
      - none
      - roll: [1, 1, 1]
      - measure: {Damage: 7}

  - name: Rending still needs a critical hit
    change: {Rifle: {traits: [Rending]}}
    steps:
      - Shoot
      - roll: [5, 3, 1, 1]
      - prompt: {name: roll, side: Blue}

  - name: Torrent's targets are within x of the first and of each other
    change:
      Rifle: {traits: [Torrent 2]}
      Blue:
        models:
          - {id: left, profile: Raider, at: [15, 14]}
          - {id: right, profile: Raider, at: [15, 8]}
          - {id: beyond, profile: Raider, at: [15, 17]}
    steps:
      - answer: {action: Shoot, target: grunt}
      - roll: [3, 1, 1, 1]
      - roll: [1, 1, 1]
      - prompt: {options: [left, right]}
      - left
      - roll: [3, 1, 1, 1]
      - roll: [1, 1, 1]
      - prompt: action
      - state: {left: {Wounds Lost: 3}, right: {Wounds Lost: 0}, beyond: {Wounds Lost: 0}}

  - name: Reap reaches those near the striker or the target, if the striker sees them
    change:
      Blade: {traits: [Reap 2]}
      grunt: {at: [6.5, 11]}
      Blue:
        models:
          - {id: behind, profile: Raider, at: [3.2, 11]}
          - {id: beyond, profile: Raider, at: [8.3, 11]}
          - {id: hidden, profile: Raider, at: [6.5, 12.8]}
    terrain: [{id: wall, traits: [Heavy], height: 3, outline: [[3, 11.8], [9, 11.8], [9, 12], [3, 12]]}]
    steps:
      - answer: {action: Fight, target: grunt}
      - roll: [6, 1, 1]
      - roll: [1, 1, 1]
      - state: {behind: {Wounds Lost: 2}, beyond: {Wounds Lost: 2}, hidden: {Wounds Lost: 0}, grunt: {Wounds Lost: 5}}

  - name: Blast reaches only those that the target sees, and they get no cover
    change:
      Rifle: {traits: [Blast 2]}
      Blue: &neighbours {models: [{id: seen, profile: Raider, at: [15, 9]}, {id: hidden, profile: Raider, at: [15, 13.5]}]}
    terrain:
      - &wall {id: wall, traits: [Light], height: 3, outline: [[13, 12.2], [17, 12.2], [17, 12.4], [13, 12.4]]}
      - {id: fence, traits: [Light], height: 1, outline: [[13.8, 7], [14.2, 7], [14.2, 12], [13.8, 12]]}
    steps:
      - answer: {action: Shoot, target: grunt}
      - roll: [2, 2, 2, 2]
      - Keep A Cover Save
      - roll: [1, 1]
      - roll: [3, 2, 2, 2]
      - roll: [1, 1, 1]
      - prompt: action
      - state: {seen: {Wounds Lost: 3}, hidden: {Wounds Lost: 0}}

  - name: Splash reaches only those that the target sees
    change: {Rifle: {traits: [Splash 1]}, Blue: *neighbours}
    terrain: [*wall]
    steps:
      - answer: {action: Shoot, target: grunt}
      - roll: [6, 2, 2, 2]
      - roll: [1, 1, 1]
      - state: {grunt: {Wounds Lost: 5}, seen: {Wounds Lost: 1}, hidden: {Wounds Lost: 0}}

  - name: A Vantage Point 2" higher exposes a target that an operative covers
    change:
      grunt: {state: {Order: Conceal}}
      scout: {at: [5, 11, 2]}
      Blue: {models: [{id: screen, profile: Raider, at: [13.5, 11]}]}
    terrain: [{id: tower, traits: [Vantage Point], height: 2, outline: [[4, 10], [6, 10], [6, 12], [4, 12]]}]
    steps:
      - may choose: {Shoot: {target: [grunt, screen]}}

  - name: A lower one exposes no one
    change: {grunt: {state: {Order: Conceal}}, scout: {at: [5, 11, 1.5]}}
    terrain:
      - {id: tower, traits: [Vantage Point], height: 1.5, outline: [[4, 10], [6, 10], [6, 12], [4, 12]]}
      - {id: fence, traits: [Light], height: 1, outline: [[13.8, 9], [14.2, 9], [14.2, 13], [13.8, 13]]}
    steps:
      - illegal: {Shoot: not concealed from shooter}

  - name: Without cover that a Vantage Point sees past, a target stays concealed
    change: {grunt: {state: {Order: Conceal}}, scout: {at: [5, 11, 2]}}
    terrain:
      - {id: tower, traits: [Vantage Point], height: 2, outline: [[4, 10], [6, 10], [6, 12], [4, 12]]}
      - {id: ruin, traits: [Heavy], height: 1, outline: [[13.8, 9], [14.2, 9], [14.2, 13], [13.8, 13]]}
    steps:
      - illegal: {Shoot: not concealed from shooter}
