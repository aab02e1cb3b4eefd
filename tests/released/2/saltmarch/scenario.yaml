# The second game of a campaign. Every name, stat and measurement here is invented.
# No model has a place: the rules set each unit down in its side's camp.

rules: saltmarch
table: {width: 44, depth: 30}

terrain:
  - {id: south camp, side: Red, traits: [Camp], passable: true, outline: [[2, 0], [42, 0], [42, 8], [2, 8]]}
  - {id: north camp, side: Blue, traits: [Camp], passable: true, outline: [[2, 22], [42, 22], [42, 30], [2, 30]]}
  - {id: west hulk, height: 4, outline: [[13, 12], [15, 11], [17, 16], [15, 17]]}
  - {id: east hulk, height: 4, outline: [[31, 18], [29, 19], [27, 14], [29, 13]]}
  - {id: south stack, height: 3, outline: [[34, 9.5], [38, 9.5], [38, 11], [34, 11]]}
  - {id: north stack, height: 3, outline: [[6, 19], [10, 19], [10, 20.5], [6, 20.5]]}
  - {id: south reef, traits: [Cover], passable: true, height: 0.5, outline: [[18, 8.5], [26, 8.5], [26, 13], [18, 13]]}
  - {id: north reef, traits: [Cover], passable: true, height: 0.5, outline: [[18, 17], [26, 17], [26, 21.5], [18, 21.5]]}

markers:
  - {id: west well, traits: [Well], at: [7, 14]}
  - {id: middle well, traits: [Well], at: [22, 15]}
  - {id: east well, traits: [Well], at: [37, 16]}

sides:
  - {name: Red, force: forces/well-guard-after-game-1.yaml}
  - {name: Blue, force: forces/brine-reavers-after-game-1.yaml}
