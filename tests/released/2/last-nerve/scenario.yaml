# A sample raid. Every name, stat and measurement here is invented.
# No model has a place: the rules set each down in its side's camp.

rules: last-nerve
table: {width: 20, depth: 16}

terrain:
  - {id: south camp, side: Red, traits: [Camp], passable: true, outline: [[3, 1], [17, 1], [17, 5], [3, 5]]}
  - {id: north camp, side: Blue, traits: [Camp], passable: true, outline: [[3, 11], [17, 11], [17, 15], [3, 15]]}
  - {id: tower, height: 4, outline: [[9, 7], [11, 7], [11, 9], [9, 9]]}
  - {id: west rubble, traits: [Rubble], passable: true, outline: [[2, 6], [6, 6], [6, 10], [2, 10]]}
  - {id: east rubble, traits: [Rubble], passable: true, outline: [[14, 6], [18, 6], [18, 10], [14, 10]]}

markers:
  - {id: crown, at: [4, 8], base: 25mm, traits: [Loot]}
  - {id: chalice, at: [7.5, 8], base: 25mm, traits: [Loot]}
  - {id: idol, at: [12.5, 8], base: 25mm, traits: [Loot]}
  - {id: censer, at: [16, 8], base: 25mm, traits: [Loot]}

profiles:
  Chief: {base: 32mm, stats: {Pace: 5, Nerve: 3+, Might: 3, Wounds: 3}}
  Brute: {base: 40mm, stats: {Pace: 4, Nerve: 5+, Might: 5, Wounds: 4}}
  Thief: {base: 25mm, stats: {Pace: 6, Nerve: 4+, Might: 2, Wounds: 2}}

sides:
  - name: Red
    models:
      - {id: magpie, profile: Chief}
      - {id: ox, profile: Brute}
      - {id: sparrow, profile: Thief, count: 4}
  - name: Blue
    models:
      - {id: vixen, profile: Chief}
      - {id: bear, profile: Brute}
      - {id: stoat, profile: Thief, count: 4}
