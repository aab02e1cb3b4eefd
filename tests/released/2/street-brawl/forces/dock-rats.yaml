# An invented gang, with invented stats. The Ferrymen are hired help, so they spoil Gang Up.

name: Dock Rats

profiles:
  Boss:
    base: 32mm
    stats: {Move: 4, Fight: 4, Dodge: 3, Throw: 2, Wounds: 3, Faction: Rats}
  Docker:
    base: 25mm
    stats: {Move: 4, Fight: 2, Dodge: 1, Throw: 1, Wounds: 1, Faction: Rats}
  Ferryman:
    base: 25mm
    stats: {Move: 5, Fight: 1, Dodge: 2, Throw: 3, Wounds: 1, Faction: Ferrymen}

models:
  - {id: big-marge, profile: Boss}
  - {id: crowbar, profile: Docker, stats: {Fight: 3, Wounds: 2}}
  - {id: docker, profile: Docker, count: 4, unit: dockers}
  - {id: ferryman, profile: Ferryman, count: 2, unit: ferrymen}
