# An invented gang, with invented stats.

name: Night Owls

profiles:
  Boss:
    base: 32mm
    stats: {Move: 5, Fight: 3, Dodge: 4, Throw: 2, Wounds: 3, Faction: Owls}
  Prowler:
    base: 25mm
    stats: {Move: 4, Fight: 2, Dodge: 2, Throw: 1, Wounds: 1, Faction: Owls}
  Skater:
    base: 25mm
    stats: {Move: 6, Fight: 1, Dodge: 2, Throw: 2, Wounds: 1, Faction: Owls}

models:
  - {id: duchess, profile: Boss}
  - {id: pitcher, profile: Prowler, stats: {Throw: 4, Wounds: 2}}
  - {id: prowler, profile: Prowler, count: 3, unit: prowlers}
  - {id: skater, profile: Skater, count: 3, unit: skaters}
