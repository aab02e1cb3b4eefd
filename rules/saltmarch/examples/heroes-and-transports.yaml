position: positions/flats.yaml

examples:
  - name: A hero joins a unit, and moves with it
    start: {active: chief}
    steps:
      - may choose: {Lead: {squad: [file]}}
      - Lead
      - log: chief joins file
      - skip to: {model: file}
      - Advance
      - south
      - at: {chief: [8, 0.5], bo: [12, 0.5]}

  - name: Only a hero leads
    steps:
      - illegal: {Lead: all of its models are Hero}

  - name: A hero never leads a transport
    start: {active: chief}
    change: {chief: {at: [20, 4]}}
    steps:
      - illegal: [Lead]

  - name: A hero makes its unit Fierce
    change: {chief: {unit: file}, dag: {at: [10, 6.5]}, eli: {at: [12, 7]}, fay: {at: [14, 8]}}
    steps:
      - Brawl
      - prompt: {dice: 6}

  - name: A hero is the last of its unit to fall
    change: {fay: {traits: [Hero]}}
    steps:
      - Fire
      - none
      - roll: [4, 4, 4]
      - roll: [1, 1, 1]
      - prompt: {options: [dag, eli]}
      - dag
      - removed: [dag, eli, fay]

  - name: A unit gets in, and cannot get out in the same turn
    steps:
      - illegal: {Disembark: Ride is not nobody}
      - Embark
      - at: {ann: off table, bo: off table, cy: off table}
      - state: {file: {Ride: cart}}
      - prompt: {model: pack}

  - name: A transport holds one unit
    change: {chief: {at: off}, Red: {units: {chief: {state: {Ride: cart}}}}}
    steps:
      - illegal: {Embark: passengers}

  - name: A transport does not ride in another
    change: {cy: {traits: [Transport]}}
    steps:
      - illegal: {Embark: any of its models is Transport}

  - name: Getting out is free, close to the transport and clear of the enemy
    change: &riding
      ann: {at: off}
      bo: {at: off}
      cy: {at: off}
      dag: {at: [17, 9]}
      eli: {at: [17, 11]}
      fay: {at: [17, 13]}
      Red: {units: {file: {state: {Ride: cart}}}}
    steps:
      - illegal: {Advance: off the table}
      - Disembark
      - {refused: {ann: [11, 4], bo: [13, 4], cy: [14, 5]}, because: within 3" of Ride}
      - {refused: {ann: [14, 4], bo: [20, 4], cy: [20, 5]}, because: must be in coherency}
      - {refused: {ann: [17, 7.5], bo: [15, 7], cy: [14, 5]}, because: must not be engaged}
      - answer: {ann: [14, 3], bo: [14, 4], cy: [14, 5]}
      - state: {file: {Ride: nobody, Orders: 2}}

  - name: Passengers scramble out of a wreck, and lose their Orders
    change: *riding
    start: {active: pack}
    steps:
      - answer: {action: Fire, target: cart}
      - roll: [4, 1, 1]
      - roll: 1
      - answer: {ann: [17, 3], bo: [17, 4], cy: [17, 5]}
      - at: {cart: removed, bo: [17, 4]}
      - state: {file: {Ride: nobody, Orders: 0}}

  - name: Passengers with no room to get out are lost
    change: {<<: *riding, ann: {at: off, base: 23in}}
    start: {active: pack}
    without: [chief]
    steps:
      - Fire
      - roll: [4, 1, 1]
      - roll: 1
      - removed: [cart, ann, bo, cy]
