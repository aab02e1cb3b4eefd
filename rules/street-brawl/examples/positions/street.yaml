# Where most examples start. The stats are invented.
# Bases are 1" across, so two models touch when their centres are 1" apart.

rules: ../..
table: {width: 24, depth: 24}

profiles:
  Rat: {base: 1in, stats: {Move: 4, Fight: 2, Dodge: 3, Throw: 1, Wounds: 2, Faction: Rats}}
  Owl: {base: 1in, stats: {Move: 3, Fight: 1, Dodge: 2, Throw: 3, Wounds: 2, Faction: Owls}}

sides:
  - name: Red
    models:
      - {id: bruiser, profile: Rat, at: [5, 12]}
      - {id: sidekick, profile: Rat, at: [2, 2]}
  - name: Blue
    models:
      - {id: lookout, profile: Owl, at: [12, 12]}
      - {id: runner, profile: Owl, at: [22, 22]}

start: {active: bruiser}
