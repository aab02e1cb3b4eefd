position: positions/saltmarch.yaml

examples:
  - name: A belt adds a weapon, and a bandolier helps only the Gun
    change: {ann: {cards: [Grenade Belt, Bandolier]}}
    steps:
      - Fire
      - none
      - prompt: {dice: 7}
