# The card's ACTIONS, but for the dice of Shoot and Fight.

position: positions/open-ground.yaml

examples:
  - name: An action cannot be repeated, and each costs 1 AP
    change: {scout: {stats: {APL: 3}}}
    steps:
      - Dash
      - [6, 11]
      - state: {scout: {AP: 2}}
      - illegal: {Dash: not after itself}

  - name: Pass can be repeated
    change: {scout: {stats: {APL: 3}}}
    steps:
      - Pass
      - Pass
      - state: {scout: {AP: 1}}
      - legal: [Pass]

  - name: With no AP left there is nothing to do
    start: {active: scout, done: [Pass, Pass]}
    steps:
      - illegal: {Normal Move: costs 1 AP, Dash: costs 1 AP, Shoot: costs 1 AP, Pass: costs 1 AP}

  - name: Normal Move goes up to Movement
    steps:
      - Normal Move
      - {refused: [11.1, 11], because: move up to Movement}
      - [11, 11]
      - at: {scout: [11, 11]}
      - illegal: {Charge: not after Normal Move, Fall Back: not after Normal Move}

  - name: Neither Normal Move nor Dash may end within engagement range
    change: {grunt: {at: [9, 11]}}
    steps:
      - Normal Move
      - {refused: [7, 11], because: must not end within engagement range}
      - [6, 11]
      - Dash
      - {refused: [7.5, 11], because: must not end within engagement range}
      - [6.9, 11]
      - at: {scout: [6.9, 11]}

  - name: Within engagement range there is only Fight, Fall Back and Pass
    change: {grunt: {at: [7, 11]}}
    markers: [{id: crate, traits: [Objective], at: [4, 11]}]
    steps:
      - legal: [Fight, Fall Back, Pass]
      - illegal:
          Normal Move: not within engagement range
          Charge: not within engagement range
          Dash: not within engagement range
          Pick Up: not within engagement range
          Shoot: not within engagement range
          Overwatch: not within engagement range

  - name: Just over 1" away is not within engagement range
    change: {grunt: {at: [7.1, 11]}}
    steps:
      - legal: [Normal Move, Dash, Shoot, Charge]
      - illegal: {Fight: only within engagement range, Fall Back: only within engagement range}

  - name: Charge goes 2" further, and must end within engagement range
    steps:
      - Charge
      - {refused: [12.9, 11], because: must end within engagement range}
      - {refused: [13.2, 11], because: move up to Movement + 2"}
      - [13, 11]
      - legal: [Fight]
      - illegal: {Normal Move: not after Fall Back or Charge, Dash: not after Charge, Fall Back: not after Normal Move or Charge}

  - name: Charge costs 1 AP
    steps:
      - Charge
      - [13, 11]
      - state: {scout: {AP: 1}}

  - name: No Charge at an enemy that is out of reach
    change: {grunt: {at: [15.1, 11]}}
    steps:
      - illegal: {Charge: must end within engagement range}

  - name: No Charge after a Dash
    start: {active: scout, done: [Dash]}
    steps:
      - illegal: {Charge: Dash}
      - legal: [Normal Move]

  - name: On a Conceal order there is no Charge and no Shoot
    change: {scout: {state: {Order: Conceal}}}
    steps:
      - illegal: {Charge: not on Conceal order, Shoot: not on Conceal order}
      - legal: [Normal Move, Dash]

  - name: Fall Back costs 1 AP, and must end outside engagement range
    change: {grunt: {at: [6.5, 11]}}
    steps:
      - Fall Back
      - {refused: [4.6, 11], because: must not end within engagement range}
      - {refused: [5, 17.1], because: move up to Movement}
      - [5, 17]
      - state: {scout: {AP: 1}}
      - illegal: {Normal Move: not after Fall Back, Charge: Fall Back}
      - legal: [Dash, Shoot]

  - name: Dash goes 3"
    steps:
      - Dash
      - {refused: [8.1, 11], because: move up to 3"}
      - [8, 11]
      - at: {scout: [8, 11]}

  - name: Fight picks among the enemies within 1"
    change:
      grunt: {at: [6.5, 11]}
      Blue: {models: [{id: far, profile: Raider, at: [5, 13.1]}, {id: near, profile: Raider, at: [5, 9]}]}
    steps:
      - may choose: {Fight: {weapon: [Blade], target: [grunt, near]}}

  - name: With 6 of 12 wounds left an operative is not Injured
    change: {scout: {state: {Wounds Lost: 6}}}
    steps:
      - Normal Move
      - [11, 11]
      - at: {scout: [11, 11]}

  - name: Injured takes 2" from Movement and worsens Skill
    change: {scout: {state: {Wounds Lost: 7}}}
    steps:
      - Shoot
      - roll: [4, 3, 3, 3]
      - roll: [1, 1, 1]
      - measure: {Damage: 3}
      - Normal Move
      - {refused: [9.1, 11], because: move up to Movement}
      - [9, 11]

  # ---- Objective markers

  - name: Pick Up takes a marker off the table, and its carrier may put it down
    change: {scout: {stats: {APL: 3}}}
    markers: [{id: crate, traits: [Objective], at: [6, 11]}, {id: case, traits: [Objective], at: [4, 11]}]
    steps:
      - answer: {action: Pick Up, marker: crate}
      - none
      - at: {crate: off table}
      - state: {crate: {Carrier: scout}}
      - illegal: {Pick Up: not if any marker carried by it}
      - Dash
      - [5, 14]
      - Put Down The Marker
      - at: {crate: [5, 14]}

  - name: Pick Up costs 1 AP
    markers: [{id: crate, traits: [Objective], at: [6, 11]}]
    steps:
      - Pick Up
      - none
      - state: {scout: {AP: 1}}

  - name: A marker is 40mm wide unless the scenario says otherwise
    markers:   # 0.99" and 1.01" from the scout's base
      - {id: crate, traits: [Objective], at: [7.28, 11]}
      - {id: case, traits: [Objective], at: [2.7, 11]}
    steps:
      - may choose: {Pick Up: {marker: [crate]}}

  - name: A marker more than 1" away cannot be picked up
    markers: [{id: crate, traits: [Objective], base: 1in, at: [7.1, 11]}]
    steps:
      - illegal: {Pick Up: only if marker is within 1"}

  - name: Equal APL within 2" of a marker does not control it
    change: {grunt: {at: [9, 11]}}
    markers: [{id: crate, traits: [Objective], base: 1in, at: [6, 11]}]
    steps:
      - illegal: {Pick Up: only if marker is controlled by its side}

  - name: The greater APL controls it
    change: {grunt: {at: [9, 11]}, scout: {stats: {APL: 3}}}
    markers: [{id: crate, traits: [Objective], base: 1in, at: [6, 11]}]
    steps:
      - legal: [Pick Up]

  - name: An enemy just over 2" from a marker does not contest it
    change: {grunt: {at: [9.1, 11]}}
    markers: [{id: crate, traits: [Objective], base: 1in, at: [6, 11]}]
    steps:
      - legal: [Pick Up]

  - name: A carrier may put its marker down as it activates
    markers: [{id: crate, traits: [Objective], at: off, state: {Carrier: grunt}}]
    steps:
      - end
      - Put Down The Marker
      - at: {crate: [15, 11]}
      - prompt: {name: action, model: grunt}

  - name: A carrier that falls drops its marker, and is not asked
    change: {grunt: {state: {Wounds Lost: 11}}}
    markers: [{id: crate, traits: [Objective], at: off, state: {Carrier: grunt}}]
    steps:
      - Shoot
      - roll: [3, 1, 1, 1]
      - roll: [1, 1, 1]
      - at: {crate: [15, 11], grunt: removed}
      - prompt: {name: action, model: scout}

  - name: So does a carrier that falls to its own weapon
    change: {scout: {state: {Wounds Lost: 9}}, Rifle: {traits: [Hot]}}
    markers: [{id: crate, traits: [Objective], at: off, state: {Carrier: scout}}]
    steps:
      - Shoot
      - roll: [1, 2, 2, 2]
      - roll: [1, 1, 1]
      - at: {crate: [5, 11], scout: removed}
      - prompt: {name: action, model: grunt}

  # ---- Overwatch

  - name: Overwatch is not for a side with a ready operative
    steps:
      - illegal: {Overwatch: not if any of its side's Ready operatives}

  - name: Overwatch is a shot with Skill 1 worse, once for each operative
    change:
      grunt: {state: {Ready: no}}
      Red: {models: [{id: second, profile: Ranger, at: [5, 5]}, {id: third, profile: Ranger, at: [5, 17]}]}
    steps:
      - end
      - prompt: {side: Blue, options: [grunt, none]}
      - grunt
      - scout
      - roll: [4, 3]
      - roll: [1, 1, 1]
      - state: {scout: {Wounds Lost: 2}}
      - second
      - end
      - prompt: {name: action, model: third}

  - name: There is no Overwatch once neither side has a ready operative
    change: {grunt: {state: {Ready: no}}}
    steps:
      - end
      - prompt: {name: roll, round: 2}

  - name: No Overwatch on a Conceal order, even with a Silent weapon
    change:
      grunt: {state: {Ready: no, Order: Conceal}}
      Carbine: {traits: [Silent]}
      Red: {models: [{id: second, profile: Ranger, at: [5, 5]}]}
    steps:
      - end
      - prompt: {name: action, model: second}

  - name: No Overwatch within engagement range
    change:
      grunt: {state: {Ready: no}}
      Red: {models: [{id: second, profile: Ranger, at: [15, 9]}]}
    steps:
      - end
      - prompt: {name: action, model: second}

  - name: Overwatch needs a valid target
    change:
      grunt: {state: {Ready: no}}
      Carbine: {traits: [Rng 6]}
      Red: {models: [{id: second, profile: Ranger, at: [5, 5]}]}
    steps:
      - end
      - prompt: {name: action, model: second}

  - name: Overwatch needs a weapon that can still be used
    change:
      grunt: {state: {Ready: no}}
      Carbine: {traits: [Limited], state: {Spent: yes}}
      Red: {models: [{id: second, profile: Ranger, at: [5, 5]}]}
    steps:
      - end
      - prompt: {name: action, model: second}
