# An invented force, with invented stats: two squads and a tank.

name: Road Wardens

profiles:
  Warden:
    base: 25mm
    stats: {Mv: 5, Df: 4, Mn: 3}
    weapons:
      - {name: Carbine, stats: {AV: 3, Range: 12}, traits: [Ranged]}
      - {name: Baton, stats: {AV: 3}, traits: [Melee]}
  Tank:
    base: 60mm
    height: 2
    stats: {Mv: 4, Df: 5, Mn: Auto}
    traits: [Heavy Vehicle]
    weapons:
      - {name: Cannon, stats: {AV: 5, Range: 18}, traits: [Ranged]}
      - {name: Dozer Blade, stats: {AV: 4}, traits: [Melee]}

models:
  - {id: sergeant, profile: Warden, unit: first squad, traits: [Squad Leader], stats: {Mn: 4}}
  - id: burner
    profile: Warden
    unit: first squad
    traits: [Special]
    weapons:
      - {name: Arc Gun, stats: {AV: 5, Range: 10}, traits: [Ranged, Volatile]}
  - {id: warden, profile: Warden, unit: first squad, count: 3}

  - {id: corporal, profile: Warden, unit: second squad, traits: [Squad Leader]}
  - {id: recruit, profile: Warden, unit: second squad, count: 2, stats: {Mn: 2}}

  - {id: tank, profile: Tank}
