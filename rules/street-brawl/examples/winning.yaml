# The card does not say how a game ends, so all of this is our reading.

position: positions/street.yaml

examples:
  - name: The last side with models wins, whatever the score
    without: [runner]
    change: {lookout: {state: {Wounds Lost: 1}}, Blue: {state: {Score: 3}}}
    steps:
      - Stay
      - Throw
      - roll: 10
      - roll: 1
      - winner: Red

  - name: With three sides, play goes on when one has fallen
    position:
      table: {width: 24, depth: 24}
      profiles:
        Rat: {base: 1in, stats: {Move: 4, Fight: 2, Dodge: 3, Throw: 1, Wounds: 1, Faction: Rats}}
      sides:
        - {name: Red, models: [{id: bruiser, profile: Rat, at: [5, 12]}]}
        - {name: Blue, models: [{id: lookout, profile: Rat, at: [6, 12]}]}
        - {name: Green, models: [{id: loner, profile: Rat, at: [22, 22]}]}
      start: {active: bruiser, done: [Stay]}
    steps:
      - Fight
      - roll: 10
      - roll: 1
      - removed: lookout
      - prompt: {side: Green, model: loner}

  - name: After the last turn, most objectives win
    state: {Last Turn: 1}
    without: [runner]
    change: {lookout: {at: [22, 22]}, Blue: {state: {Score: 1}}}
    steps:
      - Stay
      - sidekick
      - Stay
      - Stay
      - winner: Blue

  - name: With equal objectives, most models win
    state: {Last Turn: 1}
    without: [runner]
    change: {lookout: {at: [22, 22]}}
    steps:
      - Stay
      - sidekick
      - Stay
      - Stay
      - winner: Red

  - name: With equal objectives and models, it is a draw
    state: {Last Turn: 1}
    without: [sidekick, lookout]
    steps:
      - Stay
      - Stay
      - winner: draw

  - name: A brawl lasts six turns
    without: [sidekick, runner]
    change: {Rat: {stats: {Wounds: 7}}, Owl: {stats: {Wounds: 7}}}   # so that nobody falls
    steps:
      - skip to: {name: over}
      - log: Round 6
      - not in log: Round 7
