# The card's SPECIAL RULES, in its order, and then the pairs that interact. Fly is in terrain.yaml too.
# The Rifle hits on 3+ for 3 or 4, and the grunt saves on 4+ with 3 dice.
# The Blade hits on 4+ for 3 or 5, and the Club on 4+ for 2 or 4.

position: positions/open-ground.yaml

examples:
  - name: AP removes defence dice
    change: {Rifle: {traits: [AP 2]}}
    steps:
      - Shoot
      - roll: [3, 1, 1, 1]
      - prompt: {name: roll, side: Blue, dice: 1}

  - name: Unwieldy costs 1 more AP
    change: {Rifle: {traits: [Unwieldy]}, scout: {stats: {APL: 3}}}
    steps:
      - Shoot
      - roll: [1, 1, 1, 1]
      - roll: [1, 1, 1]
      - state: {scout: {AP: 1}}

  - name: Unwieldy has no Overwatch
    change:
      grunt: {state: {Ready: no}}
      Carbine: {traits: [Unwieldy]}
      Red: {models: [{id: second, profile: Ranger, at: [5, 5]}]}
    steps:
      - end
      - prompt: {name: action, model: second}

  - name: Barrage ignores cover in front of the target
    change: {Rifle: {traits: [Barrage]}}
    terrain: &fence [{id: fence, traits: [Light], height: 1, outline: [[13.5, 9], [14, 9], [14, 13], [13.5, 13]]}]
    steps:
      - Shoot
      - roll: [3, 1, 1, 1]
      - prompt: {name: roll, side: Blue, dice: 3}

  - name: Barrage gives cover to a target under terrain
    change: {Rifle: {traits: [Barrage]}}
    terrain: [{id: roof, passable: true, height: 3, outline: [[14, 10], [16, 10], [16, 12], [14, 12]]}]
    steps:
      - Shoot
      - roll: [3, 1, 1, 1]
      - prompt: {offers: [Keep A Cover Save]}

  - name: Barrage finds no cover under Insignificant terrain
    change: {Rifle: {traits: [Barrage]}}
    terrain: [{id: wires, traits: [Insignificant], height: 3, outline: [[14, 10], [16, 10], [16, 12], [14, 12]]}]
    steps:
      - Shoot
      - roll: [3, 1, 1, 1]
      - prompt: {name: roll, side: Blue, dice: 3}

  - name: Balanced re-rolls one die
    change: {Rifle: {traits: [Balanced]}}
    steps:
      - Shoot
      - roll: [3, 2, 1, 1]
      - prompt: {name: reroll, options: [1, 2, 3, none]}
      - 2
      - roll: 6
      - roll: [1, 1, 1]
      - measure: {Damage: 7}

  - name: Blast attacks everyone within x of the target once, friends too, and does not spread
    change:
      Rifle: {traits: [Blast 2]}
      Red: {models: [{id: second, profile: Ranger, at: [15, 8]}]}
      Blue: {models: [{id: near, profile: Raider, at: [15, 14]}, {id: far, profile: Raider, at: [15, 16]}]}
    steps:
      - answer: {action: Shoot, target: grunt}
      - roll: [3, 1, 1, 1]
      - roll: [1, 1, 1]
      - prompt: {side: Red, options: [second, near]}
      - near
      - roll: [3, 3, 1, 1]
      - roll: [1, 1, 1]
      - roll: [6, 1, 1, 1]
      - prompt: {name: roll, side: Red, dice: 3}
      - roll: [1, 1, 1]
      - state: {grunt: {Wounds Lost: 3}, near: {Wounds Lost: 6}, second: {Wounds Lost: 4}, far: {Wounds Lost: 0}}
      - prompt: action

  - name: Brutal lets the opponent parry only with critical hits
    change: {grunt: {at: [6.5, 11]}, Blade: {traits: [Brutal]}}
    steps:
      - Fight
      - roll: [4, 4, 1]
      - roll: [6, 4, 1]
      - prompt: {side: Red, offers: [Normal Parry]}
      - Normal Strike
      - prompt: {side: Blue, options: [Critical Strike, Normal Strike, Critical Parry Of Normal Hit]}

  - name: Ceaseless re-rolls any of the 1s
    change: {Rifle: {traits: [Ceaseless]}}
    steps:
      - Shoot
      - roll: [3, 2, 1, 1]
      - prompt: {name: reroll, options: [1, 1 1, none]}
      - 1 1
      - roll: [4, 1]
      - roll: [1, 1, 1]
      - measure: {Damage: 6}

  - name: Fly crosses terrain and operatives at no cost
    change: {scout: {traits: [Fly]}, grunt: {at: [8.5, 11]}}
    terrain: [{id: wall, traits: [Heavy], height: 4, outline: [[6.8, 1], [7.3, 1], [7.3, 21], [6.8, 21]]}]
    steps:
      - Normal Move
      - {refused: [[11.1, 11]], because: move up to Movement}
      - [[11, 11]]
      - at: {scout: [11, 11]}

  - name: Fusillade shares the dice among valid targets within 2" of the first
    change:
      Rifle: {traits: [Fusillade]}
      Blue: {models: [{id: near, profile: Raider, at: [15, 14]}, {id: far, profile: Raider, at: [15, 7.9]}]}
    steps:
      - answer: {action: Shoot, target: grunt}
      - prompt: {options: [grunt, near]}
      - grunt
      - grunt
      - grunt
      - near
      - grunt
      - roll: [3, 3, 1]
      - roll: [1, 1, 1]
      - roll: 6
      - roll: [1, 1, 1]
      - state: {grunt: {Wounds Lost: 6}, near: {Wounds Lost: 4}}

  - name: Fusillade gives no dice to an enemy that is concealed behind the first
    change:
      Rifle: {traits: [Fusillade]}
      Blue: {models: [{id: behind, profile: Raider, at: [16.5, 11], state: {Order: Conceal}}]}
    steps:
      - answer: {action: Shoot, target: grunt}
      - prompt: {name: roll, dice: 4}

  - name: Torrent does not go on to an enemy that is concealed behind the first
    change:
      Rifle: {traits: [Torrent 2]}
      Blue: {models: [{id: behind, profile: Raider, at: [16.5, 11], state: {Order: Conceal}}]}
    steps:
      - answer: {action: Shoot, target: grunt}
      - roll: [3, 1, 1, 1]
      - roll: [1, 1, 1]
      - prompt: action

  - name: Heavy cannot Shoot after a Normal Move
    change: {Rifle: {traits: [Heavy]}}
    start: {active: scout, done: [Normal Move]}
    steps:
      - illegal: {Shoot: "not after Normal Move, Charge or Fall Back"}

  - name: Heavy can Shoot after a Dash
    change: {Rifle: {traits: [Heavy]}}
    start: {active: scout, done: [Dash]}
    steps:
      - legal: [Shoot]

  - name: After a Heavy shot there is no move but a Dash
    change: {Rifle: {traits: [Heavy]}}
    steps:
      - Shoot
      - roll: [1, 1, 1, 1]
      - roll: [1, 1, 1]
      - illegal: {Normal Move: not after Shoot with a Heavy weapon, Charge: not after Shoot with a Heavy weapon}
      - legal: [Dash]

  - name: A Heavy weapon that was not fired bars no move
    change:
      Rifle: {traits: [Heavy]}
      scout: {weapons: [{name: Pistol, stats: {Attacks: 1, Skill: 4+, Normal Damage: 1, Critical Damage: 2}, traits: [Ranged]}]}
    start: {active: scout, done: [{action: Shoot, weapon: Pistol}]}
    steps:
      - legal: [Normal Move, Charge]

  - name: Hot costs its bearer 3 wounds for each 1
    change: {Rifle: {traits: [Hot]}}
    steps:
      - Shoot
      - roll: [3, 2, 1, 1]
      - roll: [1, 1, 1]
      - state: {scout: {Wounds Lost: 6}}
      - measure: {Damage: 3, Trade: -3}

  - name: Indirect shoots a target on Conceal in cover, which keeps its cover save
    change: {Rifle: {traits: [Indirect]}, grunt: {state: {Order: Conceal}}}
    terrain: *fence
    steps:
      - Shoot
      - roll: [3, 1, 1, 1]
      - prompt: {offers: [Keep A Cover Save]}

  - name: Indirect cannot shoot an obscured target
    change: {Rifle: {traits: [Indirect]}}
    terrain: [{id: ruin, traits: [Heavy], height: 1, outline: [[10, 9], [10.5, 9], [10.5, 13], [10, 13]]}]
    steps:
      - illegal: {Shoot: not obscured from shooter}

  - name: An invulnerable save can be used in place of the normal one
    change: {grunt: {traits: [Invulnerable Save 3+]}}
    steps:
      - Shoot
      - roll: [3, 3, 1, 1]
      - Invulnerable Save
      - roll: [3, 2, 2]
      - Normal Save Against Normal Hit
      - measure: {Damage: 3}

  - name: Lethal makes hits critical on x+
    change: {Rifle: {traits: [Lethal 5+]}}
    steps:
      - Shoot
      - roll: [5, 4, 1, 1]
      - roll: [1, 1, 1]
      - measure: {Damage: 7}

  - name: Lethal makes nothing of a miss
    change: {Rifle: {traits: [Lethal 4+], stats: {Skill: 5+}}}
    steps:
      - Shoot
      - roll: [5, 4, 4, 4]
      - roll: [1, 1, 1]
      - measure: {Damage: 4}

  - name: Limited shoots once in a battle
    change: {Rifle: {traits: [Limited]}}
    steps:
      - Shoot
      - roll: [1, 1, 1, 1]
      - roll: [1, 1, 1]
      - end
      - end
      - roll: 6
      - roll: 1
      - Red
      - skip to: {name: Order, side: Red}
      - Engage
      - illegal: {Shoot: only if weapon is usable}

  - name: Limited is used up by fighting back, too
    change: {grunt: {at: [6.5, 11]}, Club: {traits: [Limited]}}
    steps:
      - Fight
      - roll: [1, 1, 1]
      - roll: [1, 1, 1]
      - end
      - illegal: {Fight: only if weapon is usable}

  - name: A defender whose Limited weapon is spent rolls no dice
    change: {grunt: {at: [6.5, 11]}, Club: {traits: [Limited], state: {Spent: yes}}}
    steps:
      - Fight
      - roll: [4, 1, 1]
      - measure: {Damage: 3, Trade: 3}

  - name: MW wounds for each critical hit, even one that is then saved
    change: {Rifle: {traits: [MW 2]}}
    steps:
      - Shoot
      - roll: [6, 6, 1, 1]
      - roll: [6, 6, 1]
      - Critical Save Against Critical Hit
      - Critical Save Against Critical Hit
      - measure: {Damage: 4}

  - name: No Cover makes the target roll all its dice
    change: {Rifle: {traits: [No Cover]}}
    terrain: *fence
    steps:
      - Shoot
      - roll: [3, 1, 1, 1]
      - prompt: {name: roll, side: Blue, dice: 3}

  - name: P is AP once a critical hit is retained
    change: {Rifle: {traits: [P 1]}}
    steps:
      - Shoot
      - roll: [6, 1, 1, 1]
      - prompt: {name: roll, side: Blue, dice: 2}

  - name: P does nothing without a critical hit
    change: {Rifle: {traits: [P 1]}}
    steps:
      - Shoot
      - roll: [5, 5, 5, 5]
      - prompt: {name: roll, side: Blue, dice: 3}

  - name: Reap wounds each other enemy within 1" of the target, for each critical strike
    change:
      Blade: {traits: [Reap 2]}
      grunt: {at: [6.5, 11], stats: {Wounds: 20}}
      Red: {models: [{id: second, profile: Ranger, at: [6.5, 9]}]}
      Blue: {models: [{id: near, profile: Raider, at: [8.5, 11]}, {id: far, profile: Raider, at: [6.5, 13.1]}]}
    steps:
      - Fight
      - roll: [6, 6, 4]
      - roll: [1, 1, 1]
      - Critical Strike
      - Critical Strike
      - state: {grunt: {Wounds Lost: 13}, near: {Wounds Lost: 4}, far: {Wounds Lost: 0}, second: {Wounds Lost: 0}}

  - name: Relentless re-rolls any dice
    change: {Rifle: {traits: [Relentless]}}
    steps:
      - Shoot
      - roll: [6, 3, 2, 1]
      - 3 2 1
      - roll: [6, 2, 2]
      - roll: [1, 1, 1]
      - measure: {Damage: 8}

  - name: Rending makes one normal hit critical
    change: {Rifle: {traits: [Rending]}, grunt: {stats: {Wounds: 20}}}
    steps:
      - Shoot
      - roll: [6, 6, 3, 3]
      - roll: [1, 1, 1]
      - measure: {Damage: 15}

  - name: Rending needs a critical hit
    change: {Rifle: {traits: [Rending]}}
    steps:
      - Shoot
      - roll: [5, 3, 1, 1]
      - roll: [1, 1, 1]
      - measure: {Damage: 6}

  - name: Rending works for the defender in a fight
    change: {grunt: {at: [6.5, 11]}, Club: {traits: [Rending]}}
    steps:
      - Fight
      - roll: [1, 1, 1]
      - roll: [6, 4, 1]
      - state: {scout: {Wounds Lost: 8}}

  - name: Rng limits the range
    change: {Rifle: {traits: [Rng 9]}, Blue: {models: [{id: far, profile: Raider, at: [5, 0.9]}]}}
    steps:
      - may choose: {Shoot: {target: [grunt]}}

  - name: Silent shoots on a Conceal order
    change: {Rifle: {traits: [Silent]}, scout: {state: {Order: Conceal}}}
    steps:
      - legal: [Shoot]
      - illegal: {Charge: not on Conceal order}

  - name: Splash wounds the target and everyone within 2" of it, for each critical hit
    change:
      Rifle: {traits: [Splash 1]}
      Red: {models: [{id: second, profile: Ranger, at: [15, 8]}]}
      Blue: {models: [{id: near, profile: Raider, at: [15, 14]}, {id: far, profile: Raider, at: [18.1, 11]}]}
    steps:
      - answer: {action: Shoot, target: grunt}
      - roll: [6, 6, 1, 1]
      - roll: [1, 1, 1]
      - state: {grunt: {Wounds Lost: 10}, near: {Wounds Lost: 2}, second: {Wounds Lost: 2}, far: {Wounds Lost: 0}}

  - name: One critical hit is enough for Splash
    change: {Rifle: {traits: [Splash 1]}}
    steps:
      - Shoot
      - roll: [6, 1, 1, 1]
      - state: {grunt: {Wounds Lost: 1}}

  - name: Stun in a shot takes 1 APL, until the end of the target's next activation
    change: {Rifle: {traits: [Stun]}, grunt: {stats: {APL: 3}}}
    steps:
      - Shoot
      - roll: [6, 6, 1, 1]
      - roll: [1, 1, 1]
      - end
      - state: {grunt: {AP: 2}}
      - end
      - state: {grunt: {APL Change: 0}}

  - name: One critical hit is enough for Stun
    change: {Rifle: {traits: [Stun]}}
    steps:
      - Shoot
      - roll: [6, 1, 1, 1]
      - state: {grunt: {APL Change: -1}}

  - name: Being stunned twice still takes only 1 APL
    change: {Rifle: {traits: [Stun]}, grunt: {stats: {APL: 3}, state: {APL Change: -1}}}
    steps:
      - Shoot
      - roll: [6, 1, 1, 1]
      - roll: [1, 1, 1]
      - end
      - state: {grunt: {AP: 2}}
      - end
      - state: {grunt: {APL Change: 0}}

  - name: In a fight, Stun's first critical strike discards a normal hit, its second takes 1 APL, its third neither
    change: {Blade: {traits: [Stun]}, grunt: {at: [6.5, 11], stats: {APL: 3, Wounds: 40}}}
    steps:
      - Fight
      - roll: [6, 6, 6]
      - roll: [4, 4, 4]
      - Critical Strike
      - state: {grunt: {APL Change: 0}}
      - Critical Strike
      - measure: {Damage: 15, Trade: 11}
      - state: {grunt: {APL Change: -1}}

  - name: Stun's first critical strike discards even the last normal hit
    change: {Blade: {traits: [Stun]}, grunt: {at: [6.5, 11]}}
    steps:
      - Fight
      - roll: [6, 1, 1]
      - roll: [4, 1, 1]
      - Critical Strike
      - state: {grunt: {Wounds Lost: 5}, scout: {Wounds Lost: 0}}

  - name: An operative stunned in its own activation loses the AP in its next
    change: {Club: {traits: [Stun]}, grunt: {at: [6.5, 11]}}
    steps:
      - Fight
      - roll: [1, 1, 1]
      - roll: [6, 6, 1]
      - state: {scout: {AP: 1}}
      - end
      - state: {scout: {APL Change: -1}}

  - name: A stun that a position starts with ends with that activation
    change: {scout: {state: {APL Change: -1}}}
    steps:
      - state: {scout: {AP: 1}}
      - end
      - state: {scout: {APL Change: 0}}

  - name: Torrent goes on from each target to the next, and spares friends
    change:
      Rifle: {traits: [Torrent 2]}
      Red: {models: [{id: second, profile: Ranger, at: [15, 8]}]}
      Blue: {models: [{id: near, profile: Raider, at: [15, 14]}, {id: far, profile: Raider, at: [15, 17]}]}
    steps:
      - answer: {action: Shoot, target: grunt}
      - roll: [3, 1, 1, 1]
      - roll: [1, 1, 1]
      - roll: [3, 3, 1, 1]
      - roll: [1, 1, 1]
      - roll: [6, 1, 1, 1]
      - roll: [1, 1, 1]
      - state: {grunt: {Wounds Lost: 3}, near: {Wounds Lost: 6}, far: {Wounds Lost: 4}, second: {Wounds Lost: 0}}
      - prompt: action

  # ---- Together

  - name: Hot with Ceaseless counts only the 1s that are left
    change: {Rifle: {traits: [Hot, Ceaseless]}}
    steps:
      - Shoot
      - roll: [3, 1, 1, 1]
      - 1 1 1
      - roll: [4, 2, 1]
      - roll: [1, 1, 1]
      - state: {scout: {Wounds Lost: 3}, grunt: {Wounds Lost: 6}}

  - name: MW with Rending counts the upgraded die
    change: {Rifle: {traits: [MW 1, Rending]}}
    steps:
      - Shoot
      - roll: [6, 3, 1, 1]
      - roll: [1, 1, 1]
      - measure: {Damage: 10}

  - name: AP leaves an invulnerable save all its dice, and one can be kept for cover
    change: {Rifle: {traits: [AP 2]}, grunt: {traits: [Invulnerable Save 5+]}}
    terrain: *fence
    steps:
      - Shoot
      - roll: [3, 3, 3, 1]
      - Invulnerable Save
      - Keep A Cover Save
      - roll: [5, 4]
      - Normal Save Against Normal Hit
      - Normal Save Against Normal Hit
      - measure: {Damage: 3}

  - name: AP that leaves the normal save no dice leaves none for cover
    change: {Rifle: {traits: [AP 3]}, grunt: {traits: [Invulnerable Save 5+]}}
    terrain: *fence
    steps:
      - Shoot
      - roll: [3, 3, 3, 1]
      - Normal Save
      - measure: {Damage: 9}

  - name: AP and P do not add up
    change: {Rifle: {traits: [AP 1, P 2]}}
    steps:
      - Shoot
      - roll: [6, 1, 1, 1]
      - prompt: {name: roll, side: Blue, dice: 1}

  - name: Ceaseless comes first, then Balanced, then Command Re-roll, each with other dice
    change: {Rifle: {traits: [Balanced, Ceaseless]}, Red: {state: {CP: 1}}}
    steps:
      - Shoot
      - roll: [4, 3, 2, 1]
      - prompt: {options: [1, none]}
      - 1
      - roll: 1
      - prompt: {options: [2, 3, 4, none]}
      - 2
      - roll: 2
      - Command Re-roll
      - prompt: {options: [3, 4]}

  - name: Blast has no Overwatch
    change:
      grunt: {state: {Ready: no}}
      Carbine: {traits: [Blast 2]}
      Red: {models: [{id: second, profile: Ranger, at: [5, 5]}]}
    steps:
      - end
      - prompt: {name: action, model: second}

  - name: Blast with Torrent attacks all that either reaches, once each
    change:
      Rifle: {traits: [Blast 2, Torrent 2]}
      Red: {models: [{id: second, profile: Ranger, at: [15, 8]}]}
      Blue: {models: [{id: near, profile: Raider, at: [15, 14]}, {id: far, profile: Raider, at: [15, 17]}]}
    steps:
      - answer: {action: Shoot, target: grunt}
      - &one-hit {roll: [3, 1, 1, 1]}
      - &no-saves {roll: [1, 1, 1]}
      - *one-hit
      - *no-saves
      - *one-hit
      - *no-saves
      - *one-hit
      - *no-saves
      - state: {grunt: {Wounds Lost: 3}, near: {Wounds Lost: 3}, far: {Wounds Lost: 3}, second: {Wounds Lost: 3}}
      - prompt: action

  - name: Blast with Fusillade attacks, with all its dice, only those given none
    change:
      Rifle: {traits: [Blast 2, Fusillade]}
      Blue: {models: [{id: near, profile: Raider, at: [15, 14]}, {id: other, profile: Raider, at: [15, 8]}]}
    steps:
      - answer: {action: Shoot, target: grunt}
      - grunt
      - grunt
      - near
      - near
      - grunt
      - roll: [3, 1]
      - *no-saves
      - roll: [3, 1]
      - *no-saves
      - roll: [3, 3, 3, 1]
      - *no-saves
      - state: {grunt: {Wounds Lost: 3}, near: {Wounds Lost: 3}, other: {Wounds Lost: 9}}
      - prompt: action

  - name: A target that falls stays until its Blast is over
    change:
      Rifle: {traits: [Blast 2, Limited]}
      Blue: {models: [{id: near, profile: Raider, at: [15, 14]}]}
    steps:
      - answer: {action: Shoot, target: grunt}
      - roll: [6, 6, 6, 1]
      - *no-saves
      - at: {grunt: on table}
      - *one-hit
      - *no-saves
      - removed: [grunt]
      - state: {near: {Wounds Lost: 3}}

  - name: A shooter that falls to Hot finishes its Torrent, Injured, and then leaves
    change:
      Rifle: {traits: [Torrent 2, Hot]}
      Blue: {models: [{id: near, profile: Raider, at: [15, 14]}]}
    steps:
      - answer: {action: Shoot, target: grunt}
      - roll: [1, 1, 1, 1]
      - *no-saves
      - roll: [4, 3, 3, 3]
      - *no-saves
      - state: {near: {Wounds Lost: 3}}
      - removed: [scout]
      - prompt: {side: Blue}
