# Every name and stat here is invented.
rules: .
table: {width: 22, depth: 20}

terrain:
  - {id: red wagon, side: Red, traits: [Wagon], passable: true, outline: [[9, 0], [13, 0], [13, 2], [9, 2]]}
  - {id: blue wagon, side: Blue, traits: [Wagon], passable: true, outline: [[9, 18], [13, 18], [13, 20], [9, 20]]}
  - {id: wreck, height: 3, outline: [[6, 9], [8, 9], [8, 11], [6, 11]]}
  - {id: hulk, height: 3, outline: [[14, 9], [16, 9], [16, 11], [14, 11]]}

markers:
  - {id: rope, traits: [Crate], at: [3, 10]}
  - {id: salt, traits: [Crate], at: [11, 10]}
  - {id: tar, traits: [Crate], at: [19, 10]}
  - {id: tea, traits: [Crate], at: [16, 7]}
  - {id: wax, traits: [Crate], at: [6, 13]}

profiles:
  Porter: {base: 25mm, stats: {Pace: 5, Brawn: 2, Wounds: 3}}

sides:
  - name: Red
    models:
      - {id: ada, profile: Porter, at: [7, 2]}
      - {id: abe, profile: Porter, at: [11, 3]}
      - {id: amy, profile: Porter, at: [15, 2]}
  - name: Blue
    models:
      - {id: bea, profile: Porter, at: [15, 18]}
      - {id: bob, profile: Porter, at: [11, 17]}
      - {id: bud, profile: Porter, at: [7, 18]}
