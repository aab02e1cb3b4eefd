# Invented stats. Wren is acting. The sentry stands 7 inches to her north, and faces east.
rules: ../..
table: {width: 24, depth: 24}

profiles:
  Cutpurse: {base: 1in, height: 1.5, stats: {Pace: 6, Might: 2, Wounds: 3}}
  Guard: {base: 1in, height: 1.5, stats: {Pace: 4, Might: 2, Wounds: 3, Sight: 9}}

sides:
  - name: Crew
    models:
      - {id: wren, profile: Cutpurse, at: [10, 5]}
  - name: Watch
    models:
      - {id: guard, profile: Guard, at: [10, 12], facing: east}

start: {active: wren}
