# The card's Rout, and our reading of how a battle ends. The boss has Mn 3, and the rest of his gang Mn 2.
# A gang that is not Ready has had its activation, so the rout tests come straight after the shot.

position: positions/squad.yaml

examples:
  - name: A unit tests when its leader is removed, on the next leader's Mn, and routs on 9 or less
    change: {Blue: {units: {gang: {state: {Ready: no}}}}}
    steps:
      - answer: {action: Fire, target: boss}
      - roll: 6
      - roll: 1
      - prompt: {side: Blue, text: Rout Test, dice: 2}
      - roll: [4, 5]
      - removed: [ace, bolt, crow]
      - measure: {Kill: yes, Routed: no}   # of the sniper's shot, which cost his own unit nothing
      - winner: Red

  - name: It holds on 10, and does not test again in a turn without losses
    change: {Blue: {units: {gang: {state: {Ready: no}}}}}
    steps:
      - answer: {action: Fire, target: boss}
      - roll: 6
      - roll: 1
      - roll: [5, 5]
      - at: {ace: on table, bolt: on table, crow: on table}
      - state: {gang: {Leaderless: no, Bloodied: no}}

  - name: It tests when an acting leader is removed
    without: [boss]
    change: {crow: {traits: [Special]}, Blue: {units: {gang: {state: {Ready: no}}}}}
    steps:
      - answer: {action: Fire, target: crow}
      - roll: 6
      - roll: 1
      - prompt: {text: Rout Test}

  - name: Three left of four is no cause for a test
    change: {Blue: {units: {gang: {state: {Ready: no}}}}}
    steps:
      - answer: {action: Fire, target: ace}
      - roll: 6
      - roll: 1
      - removed: ace
      - prompt: {round: 2}

  - name: Two left of four is, on the leader's Mn
    without: [crow]
    change: {Blue: {units: {gang: {state: {Ready: no, Losses: 1}}}}}
    steps:
      - answer: {action: Fire, target: ace}
      - roll: 6
      - roll: 1
      - prompt: {text: Rout Test, dice: 3}

  - name: A unit at half strength that lost no model this turn does not test
    without: [bolt, crow]
    change: {Blue: {units: {gang: {state: {Ready: no, Losses: 2}}}}}
    steps:
      - end
      - prompt: {round: 2}

  - name: A leader with Auto passes without a roll
    change: {ace: {stats: {Mn: Auto}}, Blue: {units: {gang: {state: {Ready: no}}}}}
    steps:
      - answer: {action: Fire, target: boss}
      - roll: 6
      - roll: 1
      - prompt: {round: 2}
      - at: {ace: on table}

  - name: Models out of command count sixes as fives, so part of a unit can rout
    change: {crow: {state: {Out Of Command: yes}}, Blue: {units: {gang: {state: {Ready: no}}}}}
    steps:
      - answer: {action: Fire, target: boss}
      - roll: 6
      - roll: 1
      - roll: [6, 4]
      - at: {ace: on table, bolt: on table, crow: removed}

  - name: The last side on the table wins at once
    without: [ace, bolt, crow]
    steps:
      - Fire
      - roll: 6
      - roll: 1
      - winner: Red

  - name: After the last turn, the side with more models wins
    state: {Last Turn: 1}
    change: {Blue: {units: {gang: {state: {Ready: no}}}}}
    steps:
      - end
      - winner: Blue

  - name: A model out of command holds on a 6 and a 5, which count as 10
    change: {crow: {state: {Out Of Command: yes}}, Blue: {units: {gang: {state: {Ready: no}}}}}
    steps:
      - answer: {action: Fire, target: boss}
      - roll: 6
      - roll: 1
      - roll: [6, 5]
      - at: {crow: on table}

  - name: A casualty is one loss
    steps:
      - answer: {action: Fire, target: ace}
      - roll: 6
      - roll: 1
      - state: {gang: {Losses: 1}}

  - name: A battle lasts six turns
    change: {Rifle: {stats: {Range: 0}}}   # so that nobody falls
    steps:
      - skip to: {name: over}
      - log: Round 6
      - not in log: Round 7
