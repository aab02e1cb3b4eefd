# The first night: the toll yard. Every name, stat and measurement here is invented.
# The thieves have no places: the rules set them down along the south edge.

rules: tin-watch
table: {width: 24, depth: 24}

terrain:
  # The toll house is open to the south. Its loft is 3" up, and is reached by the ladder.
  - {id: west wall, height: 3, rectangle: [[9, 15], [9.5, 21]]}
  - {id: north wall, height: 3, rectangle: [[9.5, 20.5], [15.5, 21]]}
  - {id: east wall, height: 3, rectangle: [[15.5, 15], [16, 21]]}
  - {id: loft, elevation: 3, height: 0.25, rectangle: [[9, 15], [16, 21]]}
  - {id: ladder, traits: [Ladder], height: 3.25, rectangle: [[16, 16], [16.5, 18]]}
  - {id: low wall, height: 1, rectangle: [[9, 6], [14, 6.5]]}
  - {id: wagon, height: 2.5, rectangle: [[18, 7], [20, 11]]}
  - {id: cistern, height: 2.5, circle: {at: [5, 9], across: 3}}
  - {id: scrap heap, traits: [Scrap], height: 0.25, outline: [[1, 13], [7, 13], [8, 16], [2, 17]]}

markers:
  - {id: yard box, traits: [Strongbox], at: [3, 20]}
  - {id: hall box, traits: [Strongbox], at: [12.5, 19]}
  - {id: loft box, traits: [Strongbox], at: [11, 18, 3.25]}

profiles:
  Sentry: {base: 32mm, traits: [Sentry], stats: {Pace: 4, Might: 2, Wounds: 3, Sight: 9}}
  Hound: {base: 25mm, height: 1, traits: [Hound], stats: {Pace: 5, Might: 2, Wounds: 2, Sight: 7}}
  Boiler: {base: 40mm, height: 2, traits: [Boiler], stats: {Pace: 0, Might: 2, Wounds: 4, Sight: 6}}

sides:
  - {name: Crew, force: forces/magpies.yaml}
  - name: Watch
    models:
      - {id: gate sentry, profile: Sentry, at: [8, 11.5], facing: east}
      - {id: lane sentry, profile: Sentry, at: [22, 20], facing: south}
      - {id: loft sentry, profile: Sentry, at: [14, 19, 3.25], facing: south}
      - {id: hound, profile: Hound, at: [5, 21], facing: south}
      - {id: boiler, profile: Boiler, at: [14, 17], facing: south}
