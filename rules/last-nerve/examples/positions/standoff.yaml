# The magpie is acting, with 2 AP, six inches from the vixen. The stats are invented.
rules: ../..
table: {width: 20, depth: 16}

profiles:
  Chief: {base: 1in, stats: {Pace: 5, Nerve: 4+, Might: 3, Wounds: 2}}

sides:
  - name: Red
    models:
      - {id: magpie, profile: Chief, at: [5, 8]}
  - name: Blue
    models:
      - {id: vixen, profile: Chief, at: [12, 8]}
      - {id: stoat, profile: Chief, at: [19, 15]}

start: {active: magpie}
