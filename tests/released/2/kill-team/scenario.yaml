# A sample battle between two invented rosters. The rules select each team from its roster,
# and the killzone and mission cards put the terrain and the markers on the table.

rules: kill-team
table: {width: 30, depth: 22}

sides:
  - {name: Red, force: forces/ash-rangers.yaml}
  - {name: Blue, force: forces/void-corsairs.yaml}
