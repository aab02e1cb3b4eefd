# An invented force, with invented stats: 30 models in 7 units, for 400 points.

name: Well Guard

profiles:
  Guard:
    base: 25mm
    stats: {Pace: 5, Aim: 4+, Armour: 5+, Brawn: 1, Wounds: 1, Points: 10}
    weapons: [{name: Long Gun, stats: {Shots: 1, Range: 18}}]
  Sapper:
    base: 25mm
    stats: {Pace: 4, Aim: 4+, Armour: 4+, Brawn: 2, Wounds: 1, Points: 15}
    weapons: [{name: Grit Gun, stats: {Shots: 2, Range: 8}, traits: [Scatter]}]
  Marshal:
    base: 32mm
    stats: {Pace: 5, Aim: 3+, Armour: 4+, Brawn: 3, Wounds: 3, Points: 40}
    traits: [Hero]
    weapons: [{name: Pistol, stats: {Shots: 2, Range: 8}}]
  Crawler:
    base: 70mm
    height: 2.5
    stats: {Pace: 8, Aim: 4+, Armour: 3+, Brawn: 3, Wounds: 5, Points: 60}
    traits: [Transport]
    weapons: [{name: Deck Gun, stats: {Shots: 4, Range: 18}}]

units:
  second file: {traits: [Deadeye]}

models:
  - {id: marshal, profile: Marshal, unit: marshal}
  - {id: crawler, profile: Crawler, unit: crawler}
  - {id: sapper, profile: Sapper, unit: sappers, count: 4}
  - {id: first, profile: Guard, unit: first file, count: 6}
  - {id: second, profile: Guard, unit: second file, count: 6}
  - {id: third, profile: Guard, unit: third file, count: 6}
  - {id: fourth, profile: Guard, unit: fourth file, count: 6}
