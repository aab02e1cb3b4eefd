position: ../examples/positions/open-ground.yaml

examples:
  - name: The Kiln Guard fight beside no other faction, and other sides are free of that
    change: {scout: {traits: [Kiln Guard]}, Red: {models: [{id: stranger, profile: Ranger, at: [2, 2]}]}}
    steps:
      - breaks: {Red: [Kiln Guard Only], Blue: []}

  - name: A team has at most two Drillers
    position:
      profiles:
        Driller: {stats: {Movement: 6, APL: 2, GA: 1, Defence: 3, Save: 4+, Wounds: 9}, traits: [Kiln Guard]}
      sides:
        - {name: Red, models: [{id: red, profile: Driller, count: 3}]}
        - {name: Blue, models: [{id: blue, profile: Driller, count: 2}]}
    steps:
      - breaks: {Red: [Two Drillers], Blue: []}

  - name: With First Blow it strikes before the attacker, and then they take turns
    change: {grunt: {at: [6.5, 11], traits: [First Blow]}}
    steps:
      - Fight
      - roll: [6, 1, 1]
      - roll: [4, 4, 1]
      - state: {scout: {Wounds Lost: 2}, grunt: {Wounds Lost: 0}}
      - prompt: {side: Red}

  - name: First Blow adds nothing when it starts the fight
    change: {scout: {traits: [First Blow]}, grunt: {at: [6.5, 11]}}
    steps:
      - Fight
      - roll: [4, 4, 1]
      - roll: [4, 1, 1]
      - Normal Strike
      - prompt: {side: Blue}

  - name: Bore adds 1 to a second critical hit, 2 to a third, and nothing to a normal hit
    change: {Blade: {traits: [Bore], stats: {Attacks: 4}}, grunt: {at: [6.5, 11], stats: {Wounds: 30}}}
    steps:
      - Fight
      - roll: [6, 6, 6, 4]
      - roll: [1, 1, 1]
      - Critical Strike
      - Normal Strike
      - state: {grunt: {Wounds Lost: 21}, scout: {Holes Bored: 0}}

  - name: Scald bars a Dash for one activation
    change: {Rifle: {traits: [Scald]}}
    steps:
      - Shoot
      - roll: [3, 1, 1, 1]
      - roll: [1, 1, 1]
      - end
      - illegal: {Dash: not if Scalded}
      - end
      - state: {grunt: {Scalded: no}}

  - name: Scald does nothing if the hit is saved
    change: {Rifle: {traits: [Scald]}, grunt: {state: {Wounds Lost: 1}}}
    steps:
      - Shoot
      - roll: [3, 1, 1, 1]
      - roll: [4, 1, 1]
      - Normal Save Against Normal Hit
      - state: {grunt: {Scalded: no}}

  - name: A Leather Apron takes 1 from each die of a shot, down to 3
    change: {grunt: {cards: [Leather Apron]}}
    steps:
      - Shoot
      - roll: [6, 6, 3, 1]
      - roll: [1, 1, 1]
      - state: {grunt: {Wounds Lost: 9}}

  - name: A Leather Apron helps only its bearer in a fight, and never raises the damage
    change: {scout: {cards: [Leather Apron]}, grunt: {at: [6.5, 11]}}
    steps:
      - Fight
      - roll: [6, 1, 1]
      - roll: [6, 4, 1]
      - Critical Strike
      - Critical Strike
      - state: {grunt: {Wounds Lost: 5}, scout: {Wounds Lost: 5}}

  - name: Stoke The Fires re-rolls the 1s of its own side in a fight
    change: {Blue: {cards: [Stoke The Fires]}, grunt: {at: [6.5, 11]}}
    steps:
      - Fight
      - roll: [4, 1, 1]
      - roll: [4, 2, 1]
      - prompt: {name: reroll, side: Blue}

  - name: Grit Your Teeth stops one die, once in a turning point
    change: {Blue: {state: {CP: 2}}, grunt: {traits: [Kiln Guard]}}
    steps:
      - Shoot
      - roll: [6, 3, 3, 1]
      - roll: [1, 1, 1]
      - none   # no Command Re-roll
      - Use A Tactical Ploy
      - state: {grunt: {Wounds Lost: 6}, Blue: {CP: 1}}
      - cards: {grunt: []}

  - name: Grit Your Teeth is not offered to another faction
    change: {Blue: {state: {CP: 2}}}
    steps:
      - Shoot
      - roll: [6, 3, 3, 1]
      - roll: [1, 1, 1]
      - none
      - state: {grunt: {Wounds Lost: 10}}
