# The sample battle, between two invented teams that have rules of their own.

rules: .   # the game in this folder
with: [kiln-guard, marsh-wardens]
table: {width: 30, depth: 22}

sides:
  - {name: Red, force: forces/kiln-guard.yaml}
  - {name: Blue, force: forces/marsh-wardens.yaml}
