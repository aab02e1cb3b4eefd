# Every name and stat here is invented.
rules: .
table: {width: 20, depth: 16}

profiles:
  Digger:
    base: 25mm
    stats: {Pace: 4, Aim: 2}
    weapons: [{name: Bow, stats: {Shots: D2+1, Bands: {6: 1, 12: 0}}}]

sides:
  - name: Red
    models:
      - {id: ann, profile: Digger, unit: diggers, traits: [Banner], at: [6, 6]}
      - {id: abe, profile: Digger, unit: diggers, at: [8, 6]}
      - {id: late, profile: Digger, unit: stragglers, count: 2}
  - name: Blue
    models:
      - {id: bea, profile: Digger, unit: robbers, traits: [Keen 1], at: [6, 9]}
      - {id: bob, profile: Digger, unit: robbers, at: [8, 9]}
  - name: Wilds
    models:
      - {id: howler, traits: [Wolf], at: [12, 8]}
