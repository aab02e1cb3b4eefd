# The invented mission, Tac Ops, ploys and equipment. The battle is cut to one turning point.

position: positions/open-ground.yaml
with: [positions/one-turning-point.rules]

examples:
  - name: Supply Drop scores each marker that a side controls or carries
    cards: [Supply Drop]
    markers:
      - {id: crate, traits: [Objective], at: [6, 11]}
      - {id: case, traits: [Objective], at: off, state: {Carrier: scout}}
      - {id: drum, traits: [Objective], at: [16, 11]}
      - {id: sack, traits: [Objective], at: [10, 2]}
    steps:
      - end
      - end
      - state: {Red: {VP: 2}, Blue: {VP: 1}}
      - winner: Red

  - name: A Tac Op that was not revealed scores nothing
    change: {scout: {traits: [Leader]}}
    steps:
      - end
      - end
      - state: {Red: {VP: 0}}

  - name: Cut Off The Head scores 2, and First Blood 1, for a fallen Leader
    change: {Red: {cards: [Cut Off The Head, First Blood]}, grunt: {traits: [Leader]}}
    steps:
      - Shoot
      - roll: [6, 6, 6, 6]
      - roll: [1, 1, 1]
      - end
      - state: {Red: {VP: 3}, Blue: {Team Losses: 1}}

  - name: Thin The Ranks scores for each three fallen enemies
    change: {Red: {cards: [Thin The Ranks]}, Blue: {state: {Team Losses: 5}}}
    steps: &scores-1
      - end
      - end
      - state: {Red: {VP: 1}, Blue: {VP: 0}}

  - name: Break Through scores for an operative near the enemy's drop zone
    change: {Red: {cards: [Break Through]}, Blue: {state: {Zone: west}}}
    terrain: &west [{id: west, traits: [Drop Zone], outline: [[0, 0], [2, 0], [2, 22], [0, 22]]}]
    steps: *scores-1

  - name: Leave Them Bleeding scores for a wounded enemy
    change: {Red: {cards: [Leave Them Bleeding]}, grunt: {state: {Wounds Lost: 1}}}
    steps: *scores-1

  - name: Close Quarters scores for an operative within engagement range
    change: {Red: {cards: [Close Quarters]}, grunt: {at: [7, 11]}}
    steps: *scores-1

  - name: High Ground scores for an operative on a Vantage Point
    change: {Red: {cards: [High Ground]}, scout: {at: [5, 11, 2]}}
    terrain: [{id: tower, traits: [Vantage Point], height: 2, outline: [[4, 10], [6, 10], [6, 12], [4, 12]]}]
    steps: *scores-1

  - name: Man The Barricades scores for an operative at a barricade
    change: {Red: {cards: [Man The Barricades]}}
    terrain: [{id: barricade, traits: [Barricade], height: 1, outline: [[6, 10], [6.25, 10], [6.25, 12], [6, 12]]}]
    steps: *scores-1

  - name: Smash And Grab scores for a carried marker
    change: {Red: {cards: [Smash And Grab]}, Blue: {cards: [Smash And Grab]}}
    markers: [{id: case, traits: [Objective], at: off, state: {Carrier: scout}}]
    steps: &scores-2
      - end
      - end
      - state: {Red: {VP: 2}, Blue: {VP: 0}}

  - name: Hold The Line scores if no enemy is near the drop zone
    change: {Red: {cards: [Hold The Line], state: {Zone: west}}}
    terrain: *west
    steps: *scores-2

  - name: Keep The Chief Safe scores for a living Leader
    change: {Red: {cards: [Keep The Chief Safe]}, Blue: {cards: [Keep The Chief Safe]}, scout: {traits: [Leader]}}
    steps: *scores-2

  - name: Wide Cordon scores for three markers
    change: {Red: {cards: [Wide Cordon]}, Blue: {cards: [Wide Cordon]}}
    markers:
      - {id: crate, traits: [Objective], at: [7, 11]}
      - {id: case, traits: [Objective], at: [3, 11]}
      - {id: drum, traits: [Objective], at: [5, 13]}
    steps: *scores-2

  - name: Bring Them Home scores for at most three losses
    change:
      Red: {cards: [Bring Them Home], state: {Team Losses: 3}}
      Blue: {cards: [Bring Them Home], state: {Team Losses: 4}}
    steps: *scores-2

  # ---- The limits of Tac Ops

  - name: Thin The Ranks scores 2 for six fallen enemies, and no more for nine
    change:
      Red: {cards: [Thin The Ranks], state: {Team Losses: 9}}
      Blue: {cards: [Thin The Ranks], state: {Team Losses: 6}}
    steps:
      - end
      - end
      - state: {Red: {VP: 2}, Blue: {VP: 2}}

  - name: Break Through scores at most 2
    change:
      Red:
        cards: [Break Through]
        models: &two-more
          - {id: second, profile: Ranger, at: [5, 9.9], state: {Ready: no}}
          - {id: third, profile: Ranger, at: [5, 12.1], state: {Ready: no}}
      Blue: {state: {Zone: west}}
    terrain: *west
    steps: *scores-2

  - name: Leave Them Bleeding scores at most 2
    change:
      Red: {cards: [Leave Them Bleeding]}
      Raider: {state: {Wounds Lost: 1}}
      Blue:
        models:
          - {id: twin, profile: Raider, at: [20, 5], state: {Ready: no}}
          - {id: triplet, profile: Raider, at: [20, 8], state: {Ready: no}}
    steps: *scores-2

  - name: Close Quarters scores at most 2
    change: {Red: {cards: [Close Quarters], models: *two-more}, grunt: {at: [6.5, 11]}}
    steps: *scores-2

  - name: High Ground scores at most 2
    change:
      scout: {at: [5, 11, 2]}
      grunt: {state: {Ready: no, Order: Conceal}}
      Red:
        cards: [High Ground]
        models:
          - {id: second, profile: Ranger, at: [5, 9.9, 2], state: {Ready: no}}
          - {id: third, profile: Ranger, at: [5, 12.1, 2], state: {Ready: no}}
    terrain: [{id: tower, traits: [Vantage Point], height: 2, outline: [[4, 9], [6, 9], [6, 13], [4, 13]]}]
    steps:
      - end
      - state: {Red: {VP: 2}}

  - name: Man The Barricades scores at most 2
    change: {Red: {cards: [Man The Barricades], models: *two-more}, grunt: {state: {Ready: no}}}
    terrain: [{id: barricade, traits: [Barricade], height: 1, outline: [[6, 10], [6.25, 10], [6.25, 12], [6, 12]]}]
    steps:
      - end
      - state: {Red: {VP: 2}}

  - name: Break Through needs 3" to the drop zone, and Man The Barricades 1" to a barricade
    change: {Red: {cards: [Break Through, Man The Barricades]}, Blue: {state: {Zone: west}}, scout: {at: [5.6, 11]}}
    terrain:
      - {id: west, traits: [Drop Zone], outline: [[0, 0], [2, 0], [2, 22], [0, 22]]}
      - {id: barricade, traits: [Barricade], height: 1, outline: [[7.2, 10], [7.45, 10], [7.45, 12], [7.2, 12]]}
    steps: &scores-0
      - end
      - end
      - state: {Red: {VP: 0}}

  - name: Hold The Line fails with an enemy 3" from the drop zone
    change: {Red: {cards: [Hold The Line], state: {Zone: west}}, grunt: {at: [5.5, 5]}}
    terrain: *west
    steps: *scores-0

  - name: It scores with an enemy just over 3" away
    change: {Red: {cards: [Hold The Line], state: {Zone: west}}, grunt: {at: [5.6, 5]}}
    terrain: *west
    steps: *scores-2

  - name: Wide Cordon scores nothing for two markers
    change: {Red: {cards: [Wide Cordon]}}
    markers: [{id: crate, traits: [Objective], at: [7, 11]}, {id: case, traits: [Objective], at: [3, 11]}]
    steps: *scores-0

  # ---- Ploys

  - name: Forced March adds 1" to Movement
    change: {Red: {cards: [Forced March]}}
    steps:
      - Normal Move
      - {refused: [12.1, 11]}
      - [12, 11]

  - name: Steady Nerves cancels the penalty of Overwatch
    change:
      Blue: {cards: [Steady Nerves]}
      grunt: {state: {Ready: no}}
      Red: {models: [{id: second, profile: Ranger, at: [5, 5]}]}
    steps:
      - end
      - grunt
      - scout
      - roll: [3, 2]
      - roll: [1, 1, 1]
      - state: {scout: {Wounds Lost: 2}}

  - name: Heads Down improves the Save
    change: {Blue: {cards: [Heads Down]}}
    steps:
      - Shoot
      - roll: [3, 3, 1, 1]
      - roll: [3, 2, 2]
      - Normal Save Against Normal Hit
      - measure: {Damage: 3}

  # ---- Equipment

  - name: A Plated Vest adds a defence die
    change: {grunt: {cards: [Plated Vest]}}
    steps:
      - Shoot
      - roll: [3, 1, 1, 1]
      - prompt: {name: roll, dice: 4}

  - name: A Whetstone adds 1 to its bearer's critical strikes
    change: {scout: {cards: [Whetstone]}, grunt: {at: [6.5, 11]}}
    steps:
      - Fight
      - roll: [6, 1, 1]
      - roll: [6, 1, 1]
      - Critical Strike
      - state: {grunt: {Wounds Lost: 6}, scout: {Wounds Lost: 4}}

  - name: A Climbing Rope makes a drop free
    change: {scout: {cards: [Climbing Rope], at: [7, 11, 4]}}
    terrain: [{id: block, traits: [Climbable], height: 4, outline: [[6, 8], [12, 8], [12, 14], [6, 14]]}]
    steps:
      - Normal Move
      - [1, 11]
      - at: {scout: [1, 11]}

  - name: A Stimulant gives 1 more AP in the first turning point
    change: {grunt: {cards: [Stimulant]}}
    steps:
      - end
      - state: {grunt: {AP: 3}}
