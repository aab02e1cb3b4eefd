# Well Guard after game 1 of Saltmarch, with Grenades.
# Gone: second-2 and fourth-4.

name: Well Guard

profiles:
  Marshal:
    base: 32mm
    stats: {Pace: 5, Aim: 3+, Armour: 4+, Brawn: 3, Wounds: 3, Points: 40}
    traits: [Hero]
    weapons:
      - name: Pistol
        stats: {Shots: 2, Range: 8}
  Crawler:
    base: 70mm
    height: 2.5
    stats: {Pace: 8, Aim: 4+, Armour: 3+, Brawn: 3, Wounds: 5, Points: 60}
    traits: [Transport]
    weapons:
      - name: Deck Gun
        stats: {Shots: 4, Range: 18}
  Sapper:
    base: 25mm
    stats: {Pace: 4, Aim: 4+, Armour: 4+, Brawn: 2, Wounds: 1, Points: 15}
    weapons:
      - name: Grit Gun
        stats: {Shots: 2, Range: 8}
        traits: [Scatter]
  Guard:
    base: 25mm
    stats: {Pace: 5, Aim: 4+, Armour: 5+, Brawn: 1, Wounds: 1, Points: 10}
    weapons:
      - name: Long Gun
        stats: {Shots: 1, Range: 18}

units:
  second file: {traits: [Deadeye]}

models:
  - {id: marshal, profile: Marshal, state: {Renown: 1}}
  - {id: crawler, profile: Crawler, state: {Renown: 1}}
  - {id: sapper, profile: Sapper, count: 2, unit: sappers, state: {Renown: 1}}
  - {id: sapper-3, profile: Sapper, unit: sappers}
  - {id: sapper-4, profile: Sapper, unit: sappers}
  - {id: first, profile: Guard, count: 6, unit: first file, state: {Renown: 1}}
  - {id: second-1, profile: Guard, unit: second file, state: {Renown: 1}}
  - {id: second-3, profile: Guard, unit: second file, state: {Renown: 1}}
  - {id: second-4, profile: Guard, unit: second file, state: {Renown: 1}}
  - {id: second-5, profile: Guard, unit: second file, state: {Renown: 1}}
  - {id: second-6, profile: Guard, unit: second file, state: {Renown: 1}}
  - {id: third, profile: Guard, count: 6, unit: third file, state: {Renown: 1}}
  - {id: fourth, profile: Guard, count: 2, unit: fourth file}
  - {id: fourth-3, profile: Guard, unit: fourth file, state: {Renown: 1}}
  - {id: fourth-5, profile: Guard, unit: fourth file, state: {Renown: 1}}
  - {id: fourth-6, profile: Guard, unit: fourth file, state: {Scars: 1}}
