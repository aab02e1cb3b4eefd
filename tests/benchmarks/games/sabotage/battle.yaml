# Every name and stat here is invented.
rules: .
table: {width: 20, depth: 22}

terrain:
  - {id: shed, height: 3, outline: [[8, 10], [12, 10], [12, 12], [8, 12]]}

markers:
  - {id: red west, side: Red, traits: [Pump], at: [3, 5]}
  - {id: red middle, side: Red, traits: [Pump], at: [10, 3]}
  - {id: red east, side: Red, traits: [Pump], at: [17, 5]}
  - {id: blue west, side: Blue, traits: [Pump], at: [3, 17]}
  - {id: blue middle, side: Blue, traits: [Pump], at: [10, 19]}
  - {id: blue east, side: Blue, traits: [Pump], at: [17, 17]}

profiles:
  Prowler: {base: 25mm, stats: {Pace: 5, Knack: 4+}}

sides:
  - name: Red
    models:
      - {id: cat, profile: Prowler, at: [6, 2]}
      - {id: fox, profile: Prowler, at: [10, 6]}
      - {id: owl, profile: Prowler, at: [14, 2]}
  - name: Blue
    models:
      - {id: bat, profile: Prowler, at: [14, 20]}
      - {id: rat, profile: Prowler, at: [10, 16]}
      - {id: elk, profile: Prowler, at: [6, 20]}
