# Brine Reavers after game 1 of Saltmarch, with Grenades.

name: Brine Reavers

profiles:
  Captain:
    base: 32mm
    stats: {Pace: 6, Aim: 4+, Armour: 4+, Brawn: 4, Wounds: 3, Points: 45}
    traits: [Hero]
    weapons:
      - name: Shell Gun
        stats: {Shots: 2, Range: 8}
        traits: [Scatter]
  Skiff:
    base: 60mm
    height: 2
    stats: {Pace: 10, Aim: 4+, Armour: 4+, Brawn: 2, Wounds: 4, Points: 55}
    traits: [Transport]
    weapons:
      - name: Swivel Gun
        stats: {Shots: 3, Range: 12}
        traits: [Scatter]
  Reaver:
    base: 25mm
    stats: {Pace: 6, Aim: 5+, Armour: 5+, Brawn: 2, Wounds: 1, Points: 10}
    weapons:
      - name: Dart Gun
        stats: {Shots: 1, Range: 10}
  Harpooner:
    base: 25mm
    stats: {Pace: 6, Aim: 4+, Armour: 6+, Brawn: 1, Wounds: 1, Points: 10}
    weapons:
      - name: Harpoon Gun
        stats: {Shots: 1, Range: 16}

units:
  terns: {traits: [Deadeye]}

models:
  - {id: captain, profile: Captain, state: {Renown: 1}}
  - {id: skiff, profile: Skiff, state: {Renown: 1}}
  - {id: gull, profile: Reaver, count: 6, unit: gulls, state: {Renown: 1}}
  - {id: eel-1, profile: Reaver, unit: eels, state: {Scars: 1}}
  - {id: eel-2, profile: Reaver, unit: eels, state: {Renown: 1}}
  - {id: eel-3, profile: Reaver, unit: eels, state: {Renown: 1}}
  - {id: eel-4, profile: Reaver, unit: eels, state: {Scars: 1}}
  - {id: eel-5, profile: Reaver, unit: eels, state: {Scars: 1}}
  - {id: eel-6, profile: Reaver, unit: eels, state: {Renown: 1}}
  - {id: crab, profile: Reaver, count: 6, unit: crabs, state: {Renown: 1}}
  - {id: tern, profile: Harpooner, count: 6, unit: terns, state: {Renown: 1}}
  - {id: skua, profile: Harpooner, count: 6, unit: skuas, state: {Renown: 1}}
