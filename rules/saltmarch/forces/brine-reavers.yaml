# An invented force, with invented stats: 32 models in 7 units, for 400 points.

name: Brine Reavers

profiles:
  Reaver:
    base: 25mm
    stats: {Pace: 6, Aim: 5+, Armour: 5+, Brawn: 2, Wounds: 1, Points: 10}
    weapons: [{name: Dart Gun, stats: {Shots: 1, Range: 10}}]
  Harpooner:
    base: 25mm
    stats: {Pace: 6, Aim: 4+, Armour: 6+, Brawn: 1, Wounds: 1, Points: 10}
    weapons: [{name: Harpoon Gun, stats: {Shots: 1, Range: 16}}]
  Captain:
    base: 32mm
    stats: {Pace: 6, Aim: 4+, Armour: 4+, Brawn: 4, Wounds: 3, Points: 45}
    traits: [Hero]
    weapons: [{name: Shell Gun, stats: {Shots: 2, Range: 8}, traits: [Scatter]}]
  Skiff:
    base: 60mm
    height: 2
    stats: {Pace: 10, Aim: 4+, Armour: 4+, Brawn: 2, Wounds: 4, Points: 55}
    traits: [Transport]
    weapons: [{name: Swivel Gun, stats: {Shots: 3, Range: 12}, traits: [Scatter]}]

units:
  terns: {traits: [Deadeye]}

models:
  - {id: captain, profile: Captain, unit: captain}
  - {id: skiff, profile: Skiff, unit: skiff}
  - {id: gull, profile: Reaver, unit: gulls, count: 6}
  - {id: eel, profile: Reaver, unit: eels, count: 6}
  - {id: crab, profile: Reaver, unit: crabs, count: 6}
  - {id: tern, profile: Harpooner, unit: terns, count: 6}
  - {id: skua, profile: Harpooner, unit: skuas, count: 6}
