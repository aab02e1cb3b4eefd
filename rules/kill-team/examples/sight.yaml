# LINE OF SIGHT and COVER / OBSCURED. The scout's base ends at 5.5" across, and the grunt's starts at 14.5".

position: positions/open-ground.yaml

examples:
  - name: A target behind a high wall is not visible
    terrain: [{id: wall, traits: [Light], height: 3, outline: [[10, 5], [10.5, 5], [10.5, 17], [10, 17]]}]
    steps:
      - illegal: {Shoot: only if visible to shooter}

  - name: From high enough, it is
    change: {scout: {at: [5, 11, 4]}}
    terrain:
      - {id: wall, traits: [Light], height: 3, outline: [[10, 5], [10.5, 5], [10.5, 17], [10, 17]]}
      - &tower {id: tower, traits: [Vantage Point], height: 4, outline: [[4, 10], [5.5, 10], [5.5, 12], [4, 12]]}
    steps:
      - legal: [Shoot]

  - name: A target on Conceal in the open can be shot
    change: &concealed {grunt: {state: {Order: Conceal}}}
    steps:
      - legal: [Shoot]

  - name: A target on Conceal within 1" of Light terrain cannot
    change: *concealed
    terrain: [&fence {id: fence, traits: [Light], height: 1, outline: [[13.2, 9], [13.7, 9], [13.7, 13], [13.2, 13]]}]
    steps:
      - illegal: {Shoot: not concealed from shooter}

  - name: A target on Engage behind it can
    terrain: [*fence]
    steps:
      - legal: [Shoot]

  - name: Terrain more than 1" from the target is no cover, and Light terrain does not obscure
    change: *concealed
    terrain:
      - {id: fence, traits: [Light], height: 1, outline: [[13, 9], [13.4, 9], [13.4, 13], [13, 13]]}
      - {id: hedge, traits: [Light], height: 1, outline: [[10, 9], [10.5, 9], [10.5, 13], [10, 13]]}
    steps:
      - legal: [Shoot]

  - name: Terrain that the cover lines do not cross is no cover
    change: *concealed
    terrain: [{id: fence, traits: [Light], height: 1, outline: [[16, 9], [16.3, 9], [16.3, 13], [16, 13]]}]
    steps:
      - legal: [Shoot]

  - name: There is no cover from a shooter within 2"
    change: {grunt: {state: {Order: Conceal}}, scout: {at: [12, 11]}}
    terrain: [*fence]
    steps:
      - legal: [Shoot]

  - name: From just over 2" there is
    change: {grunt: {state: {Order: Conceal}}, scout: {at: [11.9, 11]}}
    terrain: [*fence]
    steps:
      - illegal: {Shoot: not concealed from shooter}

  - name: Another operative is cover
    change: {grunt: {state: {Order: Conceal}}, Blue: {models: [{id: screen, profile: Raider, at: [13.5, 11]}]}}
    steps:
      - may choose: {Shoot: {target: [screen]}}

  - name: Heavy terrain is cover
    change: *concealed
    terrain: [&ruin {id: ruin, traits: [Heavy], height: 1, outline: [[13.8, 9], [14.2, 9], [14.2, 13], [13.8, 13]]}]
    steps:
      - illegal: {Shoot: not concealed from shooter}

  - name: Heavy terrain more than 2" from the target obscures it
    terrain: [{id: ruin, traits: [Heavy], height: 1, outline: [[12, 9], [12.4, 9], [12.4, 13], [12, 13]]}]
    steps:
      - illegal: {Shoot: not obscured from shooter}

  - name: Heavy terrain within 2" of the target does not
    terrain: [{id: ruin, traits: [Heavy], height: 1, outline: [[12.6, 9], [13, 9], [13, 13], [12.6, 13]]}]
    steps:
      - legal: [Shoot]

  - name: Nor does Heavy terrain within 1" of the shooter
    terrain: [{id: ruin, traits: [Heavy], height: 1, outline: [[6, 9], [6.4, 9], [6.4, 13], [6, 13]]}]
    steps:
      - legal: [Shoot]

  - name: Heavy terrain just over 1" from the shooter does
    terrain: [{id: ruin, traits: [Heavy], height: 1, outline: [[6.6, 9], [7, 9], [7, 13], [6.6, 13]]}]
    steps:
      - illegal: {Shoot: not obscured from shooter}

  - name: A Barricade is Light cover
    change: *concealed
    terrain: [{id: barricade, traits: [Barricade], height: 1, outline: [[14, 10], [14.25, 10], [14.25, 12], [14, 12]]}]
    steps:
      - illegal: {Shoot: not concealed from shooter}

  - name: A new Barricade hides operatives under 1" high from each other
    with: [positions/instant-barricade.rules]
    change: {scout: {height: 0.9}, grunt: {height: 0.9}}
    steps:
      - Build
      - illegal: {Shoot: only if visible to shooter}

  - name: Operatives over 1" high see across it
    with: [positions/instant-barricade.rules]
    change: {scout: {height: 1.1}, grunt: {height: 1.1}}
    steps:
      - Build
      - legal: [Shoot]

  - name: Insignificant terrain is no cover
    change: *concealed
    terrain: [{id: litter, traits: [Insignificant], height: 1, outline: [[13.8, 9], [14.2, 9], [14.2, 13], [13.8, 13]]}]
    steps:
      - legal: [Shoot]

  - name: From a Vantage Point, a target in Light cover counts as on Engage, and keeps its cover save
    change: {grunt: {state: {Order: Conceal}}, scout: {at: [5, 11, 4]}}
    terrain: [*tower, *fence]
    steps:
      - Shoot
      - roll: [3, 1, 1, 1]
      - prompt: {offers: [Keep A Cover Save]}

  - name: A Vantage Point does not help against Heavy cover
    change: {grunt: {state: {Order: Conceal}}, scout: {at: [5, 11, 4]}}
    terrain: [*tower, *fence, *ruin]
    steps:
      - illegal: {Shoot: not concealed from shooter}

  - name: Nor against the cover of another operative
    change:
      grunt: {state: {Order: Conceal}}
      scout: {at: [5, 11, 4]}
      Blue: {models: [{id: screen, profile: Raider, at: [13.5, 11]}]}
    terrain: [*tower]
    steps:
      - may choose: {Shoot: {target: [screen]}}

  - name: Insignificant terrain hides nothing, however high
    terrain: [{id: wires, traits: [Insignificant], height: 3, outline: [[10, 5], [10.5, 5], [10.5, 17], [10, 17]]}]
    steps:
      - legal: [Shoot]
