# A sample battle. Every name, stat and measurement here is invented.
# No model has a place: the rules deploy them, each side in its own zone.

rules: shockforce
table: {width: 24, depth: 20}
state: {Last Turn: 6}

terrain:
  - {id: south zone, side: Red, traits: [Deployment Zone], passable: true, outline: [[3, 0], [21, 0], [21, 6], [3, 6]]}
  - {id: north zone, side: Blue, traits: [Deployment Zone], passable: true, outline: [[3, 14], [21, 14], [21, 20], [3, 20]]}
  - {id: pump house, height: 4, outline: [[10, 8.5], [14, 8.5], [14, 11.5], [10, 11.5]]}
  - {id: west scrub, traits: [Soft Cover], passable: true, height: 0.5, outline: [[3, 10], [8, 10], [8, 13], [3, 13]]}
  - {id: east scrub, traits: [Soft Cover], passable: true, height: 0.5, outline: [[16, 7], [21, 7], [21, 10], [16, 10]]}
  - {id: south rubble, traits: [Hard Cover], passable: true, height: 0.5, outline: [[5, 6], [9, 6], [9, 8], [5, 8]]}
  - {id: north rubble, traits: [Hard Cover], passable: true, height: 0.5, outline: [[15, 12], [19, 12], [19, 14], [15, 14]]}

sides:
  - {name: Red, force: forces/road-wardens.yaml}
  - {name: Blue, force: forces/scrap-raiders.yaml}
