# The card's fighting and GANG UP BONUS. The bruiser has Fight 2, and the lookout Dodge 2 and 2 Wounds.

position: positions/street.yaml

examples:
  - name: A model fights only an enemy that it touches
    change: {bruiser: {at: [10.9, 12]}}
    steps:
      - Stay
      - illegal: {Fight: only if touching target}

  - name: A higher total wounds the defender
    steps:
      - Run                       # a model that ran may still fight
      - [11, 12]
      - may choose: {Fight: {target: [lookout]}}
      - Fight
      - prompt: {side: Red, dice: 1, die: 10}
      - roll: 5
      - prompt: {side: Blue, dice: 1, die: 10}
      - roll: 4
      - log: "Fight: 5 + 2 Fight = 7 against 4 + 2 Dodge = 6"
      - state: {lookout: {Wounds Lost: 1}}
      - measure: {Damage: 1, Kill: no}

  - name: A tie does nothing
    change: {bruiser: {at: [11, 12]}}
    steps:
      - Stay
      - Fight
      - roll: 4
      - roll: 4
      - state: {lookout: {Wounds Lost: 0}, bruiser: {Wounds Lost: 0}}
      - measure: {Damage: 0}

  - name: A lower total does nothing to either model
    change: {bruiser: {at: [11, 12]}}
    steps:
      - Stay
      - Fight
      - roll: 1
      - roll: 10
      - state: {lookout: {Wounds Lost: 0}, bruiser: {Wounds Lost: 0}}

  - name: A model with no Wounds left is removed, and its card is skipped
    change: {bruiser: {at: [11, 12]}, lookout: {state: {Wounds Lost: 1}}}
    steps:
      - Stay
      - Fight
      - roll: 10
      - roll: 1
      - removed: lookout
      - measure: {Damage: 1, Kill: yes}
      - prompt: {text: draw, options: [sidekick, runner]}

  - name: A model attacks once
    change: {bruiser: {at: [11, 12]}}
    start: {active: bruiser, done: [Stay, Fight]}
    steps:
      - illegal:
          Fight: not after Fight
          Throw: not after Fight
          Complete Objective: not after Fight
          Enter Transit: not after Fight

  - name: A friend touching the defender adds 1
    change: {bruiser: {at: [11, 12]}, sidekick: {at: [12, 13]}}
    steps:
      - Stay
      - Fight
      - roll: 7
      - roll: 4
      - log: "Fight: 7 + 2 Fight + 1 Gang Up = 10 against 4 + 2 Dodge = 6"

  - name: A friend touching only the attacker adds nothing
    change: {bruiser: {at: [11, 12]}, sidekick: {at: [10, 12]}}
    steps:
      - Stay
      - Fight
      - roll: 7
      - roll: 4
      - log: "7 + 2 Fight = 9 against"

  - name: Three friends add only 2
    change:
      bruiser: {at: [11, 12]}
      sidekick: {at: [12, 13]}
      Red: {models: [{id: cousin, profile: Rat, at: [13, 12]}, {id: uncle, profile: Rat, at: [12, 11]}]}
    steps:
      - Stay
      - Fight
      - roll: 3
      - roll: 4
      - log: "3 + 2 Fight + 2 Gang Up = 7 against 4 + 2 Dodge = 6"
      - state: {lookout: {Wounds Lost: 1}}

  - name: One friend of another Faction cancels the whole bonus
    change:
      bruiser: {at: [11, 12]}
      sidekick: {at: [12, 13]}
      Red: {models: [{id: turncoat, profile: Owl, at: [13, 12]}]}
    steps:
      - Stay
      - Fight
      - roll: 7
      - roll: 4
      - log: "7 + 2 Fight = 9 against"
