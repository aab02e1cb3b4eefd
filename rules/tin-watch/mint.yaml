# The second night: the mint. Every name, stat and measurement here is invented.
# Play it with the crew that the first night wrote, or else it starts with a fresh one:
#     rulelang play tin-watch/mint --force magpies-after-game-1.yaml

rules: .   # the game in this folder
table: {width: 24, depth: 24}
state: {Dawn: 7, Quota: 3}

terrain:
  # The mint has a door in its south wall and one in its east wall. Its gallery covers the north half.
  - {id: west wall, height: 3, rectangle: [[6, 11], [6.5, 21]]}
  - {id: north wall, height: 3, rectangle: [[6.5, 20.5], [17.5, 21]]}
  - {id: east wall, height: 3, rectangle: [[17.5, 15], [18, 21]]}
  - {id: door post, height: 3, rectangle: [[17.5, 11], [18, 12.5]]}
  - {id: front left, height: 3, rectangle: [[6.5, 11], [10.5, 11.5]]}
  - {id: front right, height: 3, rectangle: [[13.5, 11], [17.5, 11.5]]}
  - {id: gallery, elevation: 3, height: 0.25, rectangle: [[6, 16], [18, 21]]}
  - {id: ladder, traits: [Ladder], height: 3.25, rectangle: [[5.5, 17], [6, 19]]}
  - {id: press, height: 1, circle: {at: [12, 15], across: 2}}
  - {id: low wall, height: 1, rectangle: [[14, 6], [19, 6.5]]}
  - {id: coal cart, height: 2.5, rectangle: [[5, 5], [9, 7]]}
  - {id: slag, traits: [Scrap], height: 0.25, outline: [[0, 10], [6, 11], [6, 14], [0, 14]]}

markers:
  - {id: shed box, traits: [Strongbox], at: [22, 21]}
  - {id: press box, traits: [Strongbox], at: [8, 13]}
  - {id: vault box, traits: [Strongbox], at: [15.5, 19]}
  - {id: gallery box, traits: [Strongbox], at: [9, 19, 3.25]}

profiles:
  Sentry: {base: 32mm, traits: [Sentry], stats: {Pace: 4, Might: 2, Wounds: 3, Sight: 9}}
  Hound: {base: 25mm, height: 1, traits: [Hound], stats: {Pace: 5, Might: 2, Wounds: 2, Sight: 7}}
  Boiler: {base: 40mm, height: 2, traits: [Boiler], stats: {Pace: 0, Might: 2, Wounds: 4, Sight: 6}}

sides:
  - {name: Crew, force: forces/magpies.yaml}
  - name: Watch
    models:
      - {id: door sentry, profile: Sentry, at: [10, 9], facing: east}
      - {id: lane sentry, profile: Sentry, at: [21, 14], facing: north}
      - {id: gallery sentry, profile: Sentry, at: [12, 17.5, 3.25], facing: east}
      - {id: hound, profile: Hound, at: [3, 21], facing: south}
      - {id: boiler, profile: Boiler, at: [12, 18.5], facing: south}
