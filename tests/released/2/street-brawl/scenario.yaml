# A sample battle. Every name, stat and measurement here is invented.
# No model has a place: the rules set them down.

rules: street-brawl
table: {width: 24, depth: 24}
state: {Last Turn: 6}

terrain:
  - {id: warehouse, height: 4, outline: [[4, 15], [9, 15], [9, 19], [4, 19]]}
  - {id: tenement, height: 5, outline: [[15, 5], [20, 5], [20, 9], [15, 9]]}
  - {id: kiosk, height: 2, outline: [[16, 16], [18, 16], [18, 18], [16, 18]]}
  - {id: dumpsters, traits: [Hiding Place], height: 1, outline: [[6, 7], [9, 7], [9, 8], [6, 8]]}
  - {id: market stalls, traits: [Hiding Place], passable: true, outline: [[10, 13], [14, 13], [14, 16], [10, 16]]}
  - {id: vacant lot, traits: [Hiding Place], passable: true, outline: [[19, 11], [23, 11], [23, 14], [19, 14]]}

markers:
  - {id: north station, at: [12, 21], base: 2in, traits: [Public Transit]}
  - {id: south station, at: [12, 3], base: 2in, traits: [Public Transit]}
  - {id: bus stop, at: [3, 12], base: 2in, traits: [Public Transit]}
  - {id: cash box, at: [12, 10], base: 40mm, traits: [Objective]}
  - {id: radio, at: [4, 4], base: 40mm, traits: [Objective]}
  - {id: mural, at: [20, 20], base: 40mm, traits: [Objective]}
  - {id: stolen bike, at: [7, 12], base: 40mm, traits: [Objective]}
  - {id: jukebox, at: [17, 12], base: 40mm, traits: [Objective]}

sides:
  - {name: Red, force: forces/dock-rats.yaml}
  - {name: Blue, force: forces/night-owls.yaml}
