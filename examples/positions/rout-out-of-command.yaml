# A squad that has to test for a rout, with one model out of command. The stats are invented.
#   rulelang odds examples/positions/rout-out-of-command.yaml "Rout Test" --measure Routed --sweep "boss's Mn=1..5"

rules: shockforce
table: {width: 30, depth: 24}

profiles:
  Raider: {base: 1in, stats: {Mv: 5, Df: 1, Mn: 3}}

sides:
  - name: Red
    models:
      - {id: boss, profile: Raider, unit: gang, at: [5, 12], traits: [Squad Leader]}
      - {id: straggler, profile: Raider, unit: gang, at: [20, 22], state: {Out Of Command: yes}}
  - name: Blue
    models:
      - {id: sniper, profile: Raider, at: [25, 12]}

start: {active: boss}
