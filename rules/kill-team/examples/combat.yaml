# The dice of Shoot and Fight. The Rifle hits on 3+ for 3 or 4, and the grunt saves on 4+.
# The Blade hits on 4+ for 3 or 5, and the Club on 4+ for 2 or 4.

position: positions/open-ground.yaml

examples:
  - name: Unsaved hits do their damage
    steps:
      - Shoot
      - prompt: {name: roll, side: Red, dice: 4}
      - roll: [6, 5, 3, 2]
      - prompt: {name: roll, side: Blue, dice: 3}
      - roll: [3, 2, 1]
      - measure: {Damage: 10, Kill: no, Trade: 10}

  - name: A normal save cancels a normal hit, but not a critical one
    steps:
      - Shoot
      - roll: [6, 3, 1, 1]
      - roll: [4, 1, 1]
      - prompt: {side: Blue, options: [Normal Save Against Normal Hit, none]}
      - Normal Save Against Normal Hit
      - measure: {Damage: 4}

  - name: Two normal saves cancel a critical hit
    steps:
      - Shoot
      - roll: [6, 3, 1, 1]
      - roll: [5, 4, 1]
      - Two Normal Saves Against Critical Hit
      - measure: {Damage: 3}

  - name: A critical save cancels a hit of either kind
    steps:
      - Shoot
      - roll: [6, 6, 3, 3]
      - roll: [6, 6, 1]
      - Critical Save Against Critical Hit
      - Critical Save Against Normal Hit
      - measure: {Damage: 7}

  - name: A 1 always fails
    change: {Rifle: {stats: {Skill: 1+}}, grunt: {stats: {Save: 1+}}}
    steps:
      - Shoot
      - roll: [2, 1, 1, 1]
      - roll: [1, 1, 1]
      - measure: {Damage: 3}

  - name: A 6 always hits, and is critical
    change: {Rifle: {stats: {Skill: 6+}}, scout: {state: {Wounds Lost: 7}}}
    steps:
      - Shoot
      - roll: [6, 5, 5, 5]
      - roll: [1, 1, 1]
      - measure: {Damage: 4}

  - name: A Save of 2+ saves on a 2
    change: {grunt: {stats: {Save: 2+}}}
    steps:
      - Shoot
      - roll: [3, 1, 1, 1]
      - roll: [2, 1, 1]
      - prompt: {offers: [Normal Save Against Normal Hit]}

  - name: A Save of 6+ fails on a 5
    change: {grunt: {stats: {Save: 6+}}}
    steps:
      - Shoot
      - roll: [3, 1, 1, 1]
      - roll: [5, 5, 5]
      - measure: {Damage: 3}

  - name: A target with no wounds left is removed, and Damage is at most what it had
    steps:
      - Shoot
      - roll: [6, 6, 6, 6]
      - roll: [1, 1, 1]
      - measure: {Damage: 12, Kill: yes}
      - removed: [grunt]

  - name: In cover, one defence die may be kept as a normal save
    terrain: [&fence {id: fence, traits: [Light], height: 1, outline: [[13.5, 9], [14, 9], [14, 13], [13.5, 13]]}]
    steps:
      - Shoot
      - roll: [3, 3, 1, 1]
      - Keep A Cover Save
      - prompt: {name: roll, dice: 2}
      - roll: [1, 1]
      - Normal Save Against Normal Hit
      - measure: {Damage: 3}

  - name: A last defence die may be kept too
    change: {grunt: {stats: {Defence: 1}}}
    terrain: [*fence]
    steps:
      - Shoot
      - roll: [3, 1, 1, 1]
      - prompt: {offers: [Keep A Cover Save]}

  - name: With a Save worse than 6+, a 6 still saves, beside the cover save
    change: {grunt: {stats: {Save: 7+}}}
    terrain: [*fence]
    steps:
      - Shoot
      - roll: [3, 1, 1, 1]
      - Keep A Cover Save
      - roll: [6, 1]
      - prompt: {offers: [Critical Save Against Normal Hit, Normal Save Against Normal Hit]}

  - name: Command Re-roll is 1 CP for one attack or defence die, and no die is re-rolled twice
    change: {Red: {state: {CP: 3}}, Blue: {state: {CP: 1}}}
    steps:
      - Shoot
      - roll: [3, 3, 2, 1]
      - Command Re-roll
      - 1
      - roll: 1
      - Command Re-roll
      - prompt: {name: reroll, options: [2, 3]}
      - 2
      - roll: 6
      - none
      - roll: [1, 1, 1]
      - Command Re-roll
      - roll: 4
      - Normal Save Against Normal Hit
      - measure: {Damage: 7}
      - state: {Red: {CP: 1}, Blue: {CP: 0}}

  # ---- Fight

  - name: The fighters take turns, attacker first, and then one spends what it has left
    change: {grunt: {at: [6.5, 11]}}
    steps:
      - Fight
      - roll: [6, 5, 4]
      - roll: [4, 3, 1]
      - prompt: {side: Red}
      - Normal Strike
      - prompt: {side: Blue, options: [Normal Strike, Normal Parry]}
      - Normal Strike
      - prompt: {side: Red, options: [Critical Strike, Normal Strike]}
      - Critical Strike
      - measure: {Damage: 11, Trade: 9}

  - name: A critical hit parries either kind
    change: {grunt: {at: [6.5, 11]}}
    steps:
      - Fight
      - roll: [6, 4, 1]
      - roll: [6, 6, 1]
      - prompt: {does not offer: [Normal Parry]}
      - Critical Parry Of Critical Hit
      - Critical Parry Of Normal Hit
      - measure: {Damage: 0, Trade: 0}

  - name: A normal hit parries a normal hit
    change: {grunt: {at: [6.5, 11]}}
    steps:
      - Fight
      - roll: [4, 4, 1]
      - roll: [5, 1, 1]
      - Normal Parry
      - measure: {Damage: 3, Trade: 3}

  - name: The fight stops when the defender falls
    change: {grunt: {at: [6.5, 11], state: {Wounds Lost: 9}}}
    steps:
      - Fight
      - roll: [4, 1, 1]
      - roll: [6, 6, 6]
      - state: {scout: {Wounds Lost: 0}}
      - removed: [grunt]

  - name: The fight and the activation stop when the attacker falls
    change: {grunt: {at: [6.5, 11]}, scout: {state: {Wounds Lost: 8}}}
    steps:
      - Fight
      - roll: [5, 5, 5]
      - roll: [6, 1, 1]
      - Critical Strike
      - measure: {Damage: 3, Trade: -1}
      - removed: [scout]
      - prompt: {name: action, model: grunt}

  - name: A friend within 1" of the enemy improves Skill
    change: {grunt: {at: [6.5, 11]}, Red: {models: [{id: second, profile: Ranger, at: [8, 11]}]}}
    steps:
      - Fight
      - roll: [3, 2, 2]
      - roll: [3, 3, 3]
      - measure: {Damage: 3, Trade: 3}

  - name: A friend that is within 1" of another enemy gives no support
    change:
      grunt: {at: [6.5, 11]}
      Red: {models: [{id: second, profile: Ranger, at: [8, 11]}]}
      Blue: {models: [{id: other, profile: Raider, at: [9.5, 11]}]}
    steps:
      - Fight
      - roll: [3, 3, 3]
      - roll: [3, 3, 3]
      - measure: {Damage: 0}

  - name: A friend just over 1" from the enemy gives no support
    change: {grunt: {at: [6.5, 11]}, Red: {models: [{id: second, profile: Ranger, at: [8.6, 11]}]}}
    steps:
      - Fight
      - roll: [3, 3, 3]
      - roll: [3, 3, 3]
      - measure: {Damage: 0}

  - name: A friend just over 1" from another enemy still gives support
    change:
      grunt: {at: [6.5, 11]}
      Red: {models: [{id: second, profile: Ranger, at: [8, 11]}]}
      Blue: {models: [{id: other, profile: Raider, at: [10.1, 11]}]}
    steps:
      - Fight
      - roll: [3, 2, 2]
      - roll: [3, 3, 3]
      - measure: {Damage: 3}

  - name: The defender gets support too
    change: {grunt: {at: [6.5, 11]}, Blue: {models: [{id: other, profile: Raider, at: [3.5, 11]}]}}
    steps:
      - answer: {action: Fight, target: grunt}
      - roll: [3, 3, 3]
      - roll: [3, 2, 2]
      - measure: {Damage: 0, Trade: -2}

  - name: Both roll before the attacker, and then the defender, re-rolls
    change: {grunt: {at: [6.5, 11]}, Red: {state: {CP: 1}}, Blue: {state: {CP: 1}}}
    steps:
      - Fight
      - roll: [1, 1, 1]
      - roll: [1, 1, 1]
      - prompt: {side: Red, offers: [Command Re-roll]}
      - none
      - prompt: {side: Blue, offers: [Command Re-roll]}
