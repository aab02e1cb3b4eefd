# Invented stats. Red's file of three faces Blue's pack of three, 9 inches away.
rules: ../..
table: {width: 36, depth: 24}

profiles:
  Hand:
    base: 1in
    stats: {Pace: 5, Aim: 4+, Armour: 5+, Brawn: 1, Wounds: 1, Points: 10}
    weapons: [{name: Gun, stats: {Shots: 1, Range: 12}}]

sides:
  - name: Red
    models:
      - {id: ann, profile: Hand, unit: file, at: [10, 5]}
      - {id: bo, profile: Hand, unit: file, at: [12, 5]}
      - {id: cy, profile: Hand, unit: file, at: [14, 5]}
      - {id: chief, profile: Hand, unit: chief, at: [8, 5], traits: [Hero], stats: {Wounds: 2}}
      - {id: cart, profile: Hand, unit: cart, at: [17, 4], base: 3in, traits: [Transport]}
  - name: Blue
    models:
      - {id: dag, profile: Hand, unit: pack, at: [10, 15]}
      - {id: eli, profile: Hand, unit: pack, at: [12, 15]}
      - {id: fay, profile: Hand, unit: pack, at: [14, 15]}

start: {active: file}
