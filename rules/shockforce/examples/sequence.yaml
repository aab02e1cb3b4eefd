# The card's Deployment and Turn Sequence.

position:
  table: {width: 24, depth: 24}
  terrain:
    - {id: south, side: Red, traits: [Deployment Zone], passable: true, outline: [[0, 0], [24, 0], [24, 6], [0, 6]]}
    - {id: north, side: Blue, traits: [Deployment Zone], passable: true, outline: [[0, 18], [24, 18], [24, 24], [0, 24]]}
  profiles:
    Walker: {base: 1in, stats: {Mv: 4, Df: 2, Mn: 3}}
    Rider: {base: 1in, stats: {Mv: 9, Df: 2, Mn: 3}}
  sides:
    - name: Red
      models:
        - {id: biker, profile: Rider, stats: {Mv: 6}}
        - {id: outrider, profile: Rider, unit: escort}
        - {id: porter, profile: Walker, unit: escort}
    - name: Blue
      models:
        - {id: raider, profile: Walker}

examples:
  - name: Sides take turns to deploy, each its slowest unit first
    steps:
      - roll: 5
      - roll: 2
      - prompt: {side: Red, options: [outrider, porter]}   # the escort is as slow as its porter
      - porter
      - [4, 3]
      - [6, 3]
      - prompt: {side: Blue, text: place raider}
      - [12, 21]
      - prompt: {side: Red, text: place biker}
      - [12, 3]
      - prompt: {round: 1, name: roll}

  - name: A model deploys wholly inside its side's zone
    steps:
      - roll: 2
      - roll: 5
      - {refused: [12, 18.4], because: wholly inside}
      - {refused: [12, 3], because: wholly inside}
      - [12, 18.5]
      - at: {raider: [12, 18.5]}

  - name: With no room in the zone, a model goes wherever it fits
    change: {north: {outline: [[0, 23.5], [24, 23.5], [24, 24], [0, 24]]}}
    steps:
      - roll: 2
      - roll: 5
      - [12, 12]
      - at: {raider: [12, 12]}

  - name: Initiative is rolled each turn, ties are rolled again, and the winner activates first
    steps:
      - skip to: {round: 1}
      - roll: 4
      - roll: 4
      - prompt: {side: Red, dice: 1, die: 6}
      - roll: 1
      - roll: 2
      - state: {game: {Initiative: Blue}}
      - prompt: {model: raider}
      - skip to: {round: 2}
      - roll: 6
      - roll: 5
      - prompt: {side: Red, options: [biker, escort]}

  - name: Every unit activates once, each of its models in full, and then come the rout tests
    steps:
      - skip to: {round: 1}
      - roll: 6
      - roll: 1
      - escort
      - outrider
      - prompt: {model: outrider}
      - end
      - prompt: {model: porter}
      - end
      - prompt: {model: raider}
      - end
      - prompt: {model: biker}
      - end
      - log: [Round 1, Initiative, Continued Effects, Unit Activations, biker activates, Rout Tests, Round 2]

  - name: The side with more units finishes them in a row
    steps:
      - skip to: {round: 1}
      - roll: 1
      - roll: 6
      - end
      - biker
      - end
      - prompt: {side: Red, options: [outrider, porter]}

  - name: A Volatile weapon that was fired may blow up among the next turn's continued effects
    position: positions/field.yaml
    change: {Rifle: {traits: [Volatile]}}
    steps:
      - Fire
      - roll: [1, 1, 1, 1]
      - roll: [6, 6]
      - state: {warden's Rifle: {Overheated: yes}}
      - raider
      - end
      - end
      - end
      - roll: 6
      - roll: 1
      - prompt: {side: Red, text: Volatile, dice: 1}
      - roll: 1
      - removed: warden

  - name: On any other roll it cools down
    position: positions/field.yaml
    change: {warden: {weapons: [{name: Torch, traits: [Ranged, Volatile], stats: {AV: 1}, state: {Overheated: yes}}]}}
    without: [deputy, straggler]
    steps:
      - end
      - end
      - roll: 6
      - roll: 1
      - roll: 2
      - at: {warden: on table}
      - state: {Torch: {Overheated: no}}
