# The MATCHED PLAY SEQUENCE. The rosters are invented, and small.

position:
  table: {width: 30, depth: 22}
  profiles:
    Trooper:
      base: 1in
      stats: {Movement: 6, APL: 2, GA: 1, Defence: 3, Save: 4+, Wounds: 10}
  sides:
    - name: Red
      models:
        - {id: chief, profile: Trooper, traits: [Leader]}
        - {id: scout, profile: Trooper}
    - name: Blue
      models:
        - {id: grunt, profile: Trooper}

examples:
  - name: The mission is read out, and puts down its markers, and the killzone its terrain
    steps:
      - cards: {game: [Supply Drop, Freight Yard]}
      - log: each objective marker that you control scores 1 VP
      - at: {objective-1: [15, 11], objective-5: [20, 18], container-4: on table, pipes-4: on table}
      - not in log: no room

  - name: A scenario's own terrain, zones and markers stand in for the samples
    terrain:
      - {id: hut, traits: [Heavy], height: 2, outline: [[14, 10], [16, 10], [16, 12], [14, 12]]}
      - {id: south, traits: [Drop Zone], outline: [[0, 0], [30, 0], [30, 3], [0, 3]]}
      - {id: north, traits: [Drop Zone], outline: [[0, 19], [30, 19], [30, 22], [0, 22]]}
    markers: [{id: crate, traits: [Objective], at: [5, 11]}]
    steps:
      - cards: {game: [Supply Drop]}
      - not in log: is set down
      - roll: 6
      - roll: 1
      - Red
      - prompt: {options: [south, north]}

  - name: A scenario with only one drop zone is told so
    terrain: [{id: south, traits: [Drop Zone], outline: [[0, 0], [30, 0], [30, 1], [0, 1]]}]
    steps:
      - log: Give the scenario two pieces of Drop Zone terrain

  - name: A table with two drop zones is not
    steps:
      - not in log: Give the scenario two pieces of Drop Zone terrain

  - name: The winner of a roll-off picks the Attacker, and the Defender picks a drop zone
    steps:
      - roll: 4
      - roll: 4
      - roll: 2
      - roll: 3
      - prompt: {side: Blue, options: [Red, Blue]}
      - Blue
      - prompt: {side: Red, name: zone}
      - drop-zone-2
      - state: {game: {Attacker: Blue, Defender: Red}, Red: {Zone: drop-zone-2}, Blue: {Zone: drop-zone-1}}

  - name: A team has at most one Leader, who brings 2 CP
    change: {Red: {models: [{id: rival, profile: Trooper, traits: [Leader]}, {id: second, profile: Trooper}]}}
    steps:
      - &red-wins {roll: 6}
      - &blue-loses {roll: 1}
      - Blue
      - drop-zone-1
      - chief
      - {refused: rival, because: not if recruit is a Leader and any of its Selected Leader operatives}
      - scout
      - removed: [rival]
      - state: {Red: {CP: 2}, Blue: {CP: 0}}

  - name: A team stops at its Team Size
    change: {Red: {state: {Team Size: 1}}}
    steps:
      - *red-wins
      - *blue-loses
      - Blue
      - drop-zone-1
      - scout
      - removed: [chief]
      - state: {Red: {CP: 0}}

  - name: Team Size is 10 unless the scenario sets it
    steps:
      - state: {Red: {Team Size: 10}}

  - name: Of six Tac Ops of one archetype, three times two are drawn and one is kept, and is revealed at will
    steps:
      - *red-wins
      - *blue-loses
      - Blue
      - drop-zone-1
      - chief
      - Guard
      - prompt: {does not offer: [First Blood]}
      - Hold The Line
      - Keep The Chief Safe
      - High Ground
      - Wide Cordon
      - Bring Them Home
      - Man The Barricades
      - Hold The Line
      - High Ground
      - prompt: {options: [Hold The Line, High Ground]}
      - High Ground
      - prompt: {options: [Keep The Chief Safe, Wide Cordon, Bring Them Home, Man The Barricades]}
      - Wide Cordon
      - Bring Them Home
      - Wide Cordon
      - Keep The Chief Safe
      - Man The Barricades
      - Man The Barricades
      - {log: High Ground, seen by: Red}
      - not in log: High Ground
      - skip to: {side: Red, offers: [Reveal A Tac Op]}
      - Reveal A Tac Op
      - prompt: {options: [High Ground, Wide Cordon, Man The Barricades]}
      - High Ground
      - log: High Ground is in play for Red

  - name: Of an archetype with seven Tac Ops, only six are shortlisted
    steps:
      - *red-wins
      - *blue-loses
      - Blue
      - drop-zone-1
      - chief
      - Raid
      - Cut Off The Head
      - Thin The Ranks
      - Break Through
      - Leave Them Bleeding
      - Close Quarters
      - Smash And Grab
      - prompt: {offers: [Smash And Grab], does not offer: [First Blood]}

  - name: An archetype with only five Tac Ops cannot be picked
    with: [positions/five-guard-cards.rules]
    steps:
      - skip to: {name: archetype}
      - prompt: {options: [Raid]}

  - name: Equipment over 10 points is refused
    steps:
      - skip to: {side: Red, offers: [Take Equipment]}
      - answer: {option: Take Equipment, item: Stimulant, bearer: chief}
      - answer: {option: Take Equipment, item: Stimulant}
      - cards: {chief: [Stimulant], scout: [Stimulant]}
      - Take Equipment
      - {refused: Plated Vest, because: costs item's Cost in Equipment Points}
      - Whetstone
      - scout
      - state: {Red: {Equipment Points: 0}}
      - prompt: {side: Blue}
      - none
      - prompt: {name: place, text: barricade}

  - name: A Plated Vest costs 3 points, and a Climbing Rope 1
    steps:
      - skip to: {side: Red, offers: [Take Equipment]}
      - answer: {option: Take Equipment, item: Plated Vest, bearer: chief}
      - state: {Red: {Equipment Points: 7}}
      - answer: {option: Take Equipment, item: Climbing Rope, bearer: chief}
      - state: {Red: {Equipment Points: 6}}

  - name: Two barricades each, in turn from the Defender, within 6" of the drop zone
    steps:
      - *red-wins
      - *blue-loses
      - Red
      - drop-zone-2
      - skip to: {name: place}
      - prompt: {side: Blue}
      - {refused: [16.9, 11], because: must be within 6" of Zone}
      - [17, 11]
      - prompt: {side: Red}
      - {refused: [13.1, 11], because: must be within 6" of Zone}
      - [13, 11]
      - prompt: {side: Blue, text: barricade}
      - [25, 2]
      - prompt: {side: Red, text: barricade}
      - [5, 2]
      - prompt: {side: Blue, text: grunt}

  - name: Operatives are set up wholly in the drop zone, the Defender's first, each with an order
    steps:
      - *red-wins
      - *blue-loses
      - Red
      - drop-zone-2
      - skip to: {name: place}
      - [17, 11]
      - [13, 11]
      - [25, 2]
      - [5, 2]
      - {refused: [24.4, 11], because: must be wholly inside Zone}
      - [24.5, 11]
      - Conceal
      - scout
      - [3, 11]
      - Engage
      - state: {grunt: {Order: Conceal}, scout: {Order: Engage}}
      - at: {grunt: [24.5, 11], scout: [3, 11], chief: off table}
      - [3, 13]
      - Engage
      - prompt: Secret Plan

  - name: A drop zone reaches the table's corner
    steps:
      - *red-wins
      - *blue-loses
      - Red
      - drop-zone-2
      - skip to: {name: place}
      - [17, 11]
      - [13, 11]
      - [25, 2]
      - [5, 2]
      - [29.5, 21.5]
      - at: {grunt: [29.5, 21.5]}

  - name: An operative with no room in its drop zone is left out
    change: {grunt: {base: 7in}}
    steps:
      - *red-wins
      - *blue-loses
      - Red
      - drop-zone-2
      - skip to: {name: place}
      - [17, 11]
      - [13, 11]
      - [25, 2]
      - [5, 2]
      - removed: [grunt]

  - name: Fortify sets up a barricade and beats Infiltrate, which changes one order in the first turning point
    change: &placed {chief: {at: [1, 1]}, scout: {at: [1, 21]}, grunt: {at: [29, 21]}}
    steps:
      - *red-wins
      - *blue-loses
      - Red
      - drop-zone-2
      - skip to: {name: Secret Plan}
      - at: {chief: [1, 1], grunt: [29, 21]}
      - Infiltrate
      - Fortify
      - prompt: {name: place, side: Blue, text: barricade}
      - [17, 11]
      - prompt: {side: Blue, options: [Red, Blue]}
      - Red
      - skip to: {name: first up}
      - chief
      - Change Order
      - state: {chief: {Order: Conceal}}
      - end
      - end
      - prompt: {name: action, model: scout}

  - name: Recon is a free Dash, and loses to Infiltrate
    change: {chief: {at: [1, 1]}, scout: {at: [1, 21]}, grunt: {at: [29, 21], state: {Order: Conceal}}}
    steps:
      - *red-wins
      - *blue-loses
      - Red
      - drop-zone-2
      - skip to: {name: Secret Plan}
      - Recon
      - Infiltrate
      - chief
      - [1.5, 1]
      - at: {chief: [1.5, 1]}
      - prompt: {side: Blue, options: [Red, Blue]}
      - Blue
      - skip to: {offers: [Change Order]}
      - Change Order
      - state: {grunt: {Order: Engage}}
      - end
      - chief
      - legal: [Dash]

  - name: Recon beats Fortify
    change: *placed
    steps:
      - *red-wins
      - *blue-loses
      - Red
      - drop-zone-2
      - skip to: {name: Secret Plan}
      - Fortify
      - Recon
      - none
      - [13, 11]
      - prompt: {side: Blue, options: [Red, Blue]}

  - name: With the same pick, the Attacker decides initiative
    change: *placed
    steps:
      - *red-wins
      - *blue-loses
      - Red
      - drop-zone-2
      - skip to: {name: Secret Plan}
      - Infiltrate
      - Infiltrate
      - prompt: {side: Red, options: [Red, Blue]}
