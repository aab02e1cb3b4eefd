# The card's Checking Command Radius. The boss has Mn 3, and the rest of his gang Mn 2.

position: positions/squad.yaml

examples:
  - name: The radius is 2" times the leader's Mn, and is checked as the unit activates
    change: {crow: {at: [20, 19]}, bolt: {at: [20, 4.9]}}   # 6" and 6.1" from the boss
    steps:
      - end
      - state: {boss: {Out Of Command: no}, crow: {Out Of Command: no}, bolt: {Out Of Command: yes}}

  - name: It is 10" for Auto
    change: {boss: {stats: {Mn: Auto}}, crow: {at: [20, 23]}, bolt: {at: [20, 0.9]}}
    steps:
      - end
      - state: {crow: {Out Of Command: no}, bolt: {Out Of Command: yes}}

  - name: A model stays out of command until the check that ends the activation
    without: [ace, bolt]
    change: {crow: {at: [20, 21]}}
    steps:
      - end
      - crow
      - Move
      - [20, 17]
      - state: {crow: {Out Of Command: yes}}
      - end
      - end
      - state: {crow: {Out Of Command: no}}

  - name: The squad leader leads, even beside a Special with a higher Mn
    change: {crow: {traits: [Special], stats: {Mn: 5}, at: [20, 20]}}
    steps:
      - end
      - state: {crow: {Out Of Command: yes}}

  - name: Without a squad leader, a Special leads
    without: [boss]
    change: {crow: {traits: [Special]}, ace: {stats: {Mn: 4}}}   # the bolt is 5" from the crow, whose radius is 4"
    steps:
      - end
      - state: {ace: {Out Of Command: no}, bolt: {Out Of Command: yes}}

  - name: Without either, the highest Mn leads
    without: [boss]
    change: {bolt: {at: [20, 7], stats: {Mn: 3}}}
    steps:
      - end
      - state: {bolt: {Out Of Command: no}, ace: {Out Of Command: no}, crow: {Out Of Command: yes}}

  - name: Auto is higher than any number
    without: [boss]
    change: {bolt: {at: [20, 3], stats: {Mn: Auto}}, ace: {stats: {Mn: 5}}}
    steps:
      - end
      - state: {ace: {Out Of Command: no}, crow: {Out Of Command: yes}}

  - name: Out of command, sixes in attack are fives
    change: {sniper: {state: {Out Of Command: yes}}}
    steps:
      - answer: {action: Fire, target: ace}
      - roll: 6
      - roll: 5
      - at: {ace: on table}

  - name: Out of command, sixes in defence are fives
    change: {ace: {state: {Out Of Command: yes}}}
    steps:
      - answer: {action: Fire, target: ace}
      - roll: 6
      - roll: 6
      - removed: ace

  - name: Such a five in attack still beats a four
    change: {sniper: {state: {Out Of Command: yes}}}
    steps:
      - answer: {action: Fire, target: ace}
      - roll: 6
      - roll: 4
      - removed: ace

  - name: Such a five in defence still ties with a five
    change: {ace: {state: {Out Of Command: yes}}}
    steps:
      - answer: {action: Fire, target: ace}
      - roll: 5
      - roll: 6
      - at: {ace: on table}
