# What the game offers to teams: the damage of each die, the moment before the first strike, factions and Tactical Ploys.

position: positions/open-ground.yaml
with: [positions/team-cards.rules]

examples:
  - name: Each die of a shot has its own damage, which is never below 0
    change: {Rifle: {traits: [Keen], stats: {Normal Damage: 2}}, grunt: {traits: [Tough]}}
    steps:
      - Shoot
      - roll: [6, 6, 3, 1]
      - roll: [1, 1, 1]
      - state: {grunt: {Wounds Lost: 6, Damage Change: 0}}

  - name: Mortal wounds are not dice
    change: {Rifle: {traits: [MW 2]}, grunt: {traits: [Tough]}}
    steps:
      - Shoot
      - roll: [6, 1, 1, 1]
      - roll: [1, 1, 1]
      - state: {grunt: {Wounds Lost: 3}}

  - name: Each strike has its own damage, whoever began the fight
    change: {Club: {traits: [Keen]}, grunt: {at: [6.5, 11], traits: [Tough]}}
    steps:
      - Fight
      - roll: [4, 1, 1]
      - roll: [6, 1, 1]
      - state: {grunt: {Wounds Lost: 0}, scout: {Wounds Lost: 6}}

  - name: Both fighters square up before the first strike
    change: {scout: {traits: [Feint]}, grunt: {at: [6.5, 11], traits: [Feint]}}
    steps:
      - Fight
      - roll: [1, 1, 1]
      - roll: [4, 1, 1]
      - state: {scout: {Normal Hits: 1}, grunt: {Normal Hits: 2}}

  - name: One that falls before the first strike makes none
    change: {scout: {traits: [Barge]}, grunt: {at: [6.5, 11], state: {Wounds Lost: 11}}}
    steps:
      - Fight
      - roll: [1, 1, 1]
      - roll: [6, 6, 6]
      - removed: [grunt]
      - state: {scout: {Wounds Lost: 0}}

  - name: A Tactical Ploy is offered as an operative activates, and lasts for the turning point
    change: {Blue: {state: {CP: 2}}}
    steps:
      - end
      - Use A Tactical Ploy
      - cards: {grunt: [Hurry]}
      - state: {Blue: {CP: 1}}
      - prompt: action   # it is not offered twice
      - end
      - skip to: {round: 2}
      - cards: {grunt: []}

  - name: Only a faction's own operative is offered its Tactical Ploy
    change: {Red: {state: {CP: 1}}, Blue: {state: {CP: 1}}, scout: {stats: {Faction: Owls}}}
    steps:
      - end
      - Use A Tactical Ploy
      - cards: {grunt: [Hurry]}   # the only one, so it was not asked which

  - name: Only a faction's own team is offered its Strategic Ploy
    change: {scout: {stats: {Faction: Owls}}}
    steps:
      - end
      - end
      - roll: 6
      - roll: 1
      - Red
      - Play A Ploy
      - prompt: {side: Red, offers: [Owl Cry]}
      - Forced March
      - Play A Ploy
      - prompt: {side: Blue, does not offer: [Owl Cry]}

  - name: Only a faction's own team is offered its Tac Op and its equipment
    start: set-up
    change: {grunt: {stats: {Faction: Owls}}}
    steps:
      - skip to: {name: archetype, side: Red}
      - Guard
      - prompt: {name: tac op, does not offer: [Owl Hunt]}
      - skip to: {name: archetype, side: Blue}
      - Guard
      - prompt: {name: tac op, offers: [Owl Hunt]}
      - skip to: {name: option, side: Red}
      - Take Equipment
      - prompt: {name: item, does not offer: [Owl Mask]}
      - Whetstone
      - none
      - Take Equipment
      - prompt: {name: item, side: Blue, offers: [Owl Mask]}

  - name: A force may not bring another faction's equipment
    change: {scout: {cards: [Owl Mask]}, grunt: {stats: {Faction: Owls}, cards: [Owl Mask, Whetstone]}}
    steps:
      - breaks: {Red: [Faction Equipment], Blue: []}
