# Every name and stat here is invented.
rules: .
table: {width: 24, depth: 20}

terrain:
  - {id: hill, traits: [Hill], passable: true, outline: [[10, 8], [14, 8], [14, 12], [10, 12]]}
  - {id: west wall, height: 3, outline: [[6, 8.5], [7, 8.5], [7, 11.5], [6, 11.5]]}
  - {id: east wall, height: 3, outline: [[17, 8.5], [18, 8.5], [18, 11.5], [17, 11.5]]}

markers:
  - {id: west, traits: [Beacon], at: [2, 10]}
  - {id: east, traits: [Beacon], at: [22, 10]}
  - {id: south, traits: [Beacon], at: [17, 5]}
  - {id: north, traits: [Beacon], at: [7, 15]}

profiles:
  Warden: {base: 25mm, stats: {Pace: 6, Aim: 5+, Vigour: 3}}

sides:
  - name: Red
    models:
      - {id: ash, profile: Warden, at: [7, 1]}
      - {id: birch, profile: Warden, at: [10, 1]}
      - {id: cedar, profile: Warden, at: [14, 1]}
      - {id: elm, profile: Warden, at: [17, 1]}
  - name: Blue
    models:
      - {id: flint, profile: Warden, at: [17, 19]}
      - {id: jet, profile: Warden, at: [14, 19]}
      - {id: onyx, profile: Warden, at: [10, 19]}
      - {id: slate, profile: Warden, at: [7, 19]}
