position: ../examples/positions/open-ground.yaml

examples:
  - name: A roster has at most twelve Wardens, and one Heavy weapon
    change:
      Rifle: {traits: [Heavy]}
      Red: {models: [{id: fowler, profile: Ranger, stats: {Faction: Marsh Wardens}, count: 2, at: off}]}
      Blue: {models: [{id: warden, profile: Raider, stats: {Faction: Marsh Wardens}, count: 13, at: off}]}
    steps:
      - breaks: {Red: [One Punt Gun], Blue: [Twelve Wardens]}

  - name: A Mudwalker may Dash after a Charge
    change: {scout: {traits: [Mudwalker]}}
    start: {active: scout, done: [Charge]}
    steps:
      - legal: [Dash]

  - name: Snag takes a normal hit from the attacker, before the first strike
    change: {Club: {traits: [Snag]}, grunt: {at: [6.5, 11]}}
    steps:
      - Fight
      - roll: [6, 4, 4]
      - roll: [6, 1, 1]
      - state: {scout: {Critical Hits: 1, Normal Hits: 1}}

  - name: Snag takes one from the defender too, but needs a critical hit
    change: {Blade: {traits: [Snag]}, Club: {traits: [Snag]}, grunt: {at: [6.5, 11]}}
    steps:
      - Fight
      - roll: [6, 4, 1]
      - roll: [4, 4, 1]
      - state: {scout: {Normal Hits: 1}, grunt: {Normal Hits: 1}}

  - name: An Eel Net adds a die only when its bearer fights back
    change: {scout: {cards: [Eel Net]}, grunt: {at: [6.5, 11], cards: [Eel Net]}}
    steps:
      - Fight
      - roll: [1, 1, 1]
      - prompt: {side: Blue, dice: 4}

  - name: Wade On gives 1 AP and bars Shoot, for one activation
    change: {Blue: {state: {CP: 1}}, grunt: {stats: {Faction: Marsh Wardens}}}
    steps:
      - end
      - Use A Tactical Ploy
      - state: {grunt: {AP: 3}, Blue: {CP: 0}}
      - illegal: [Shoot]
      - end
      - cards: {grunt: []}

  - name: Lie Low scores 2 for two operatives on Conceal
    with: [../examples/positions/one-turning-point.rules]
    change:
      Red: {cards: [Lie Low], models: [{id: mate, profile: Ranger, at: [2, 2], state: {Order: Conceal, Ready: no}}]}
      scout: {state: {Order: Conceal}}
    steps:
      - end
      - end
      - state: {Red: {VP: 2}}
