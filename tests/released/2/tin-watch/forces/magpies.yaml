# An invented crew, with invented stats.

name: Magpies

profiles:
  Cutpurse: {base: 25mm, stats: {Pace: 6, Might: 2, Wounds: 3}}
  Bruiser: {base: 32mm, stats: {Pace: 5, Might: 3, Wounds: 4}}

models:
  - {id: wren, profile: Cutpurse}
  - {id: pip, profile: Cutpurse}
  - {id: marl, profile: Bruiser}
