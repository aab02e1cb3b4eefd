"""The built-in words of the first release. Only these ever won over a designer's name, so the list never changes."""

_WORDS = """
a above across action actions add after all allow allowance alternate amend among an and announce any are as assume at
be becomes before below best by card cards change choose chooses costs counts crossing crossings d deep define degrees
dice die discard discards distance do does down draw draws during each elevation end enemies enemy every faces first
for free friend friends from game gap give goes half has have height highest holding house if improve in inch inches
increase inside instead is it its itself keep least leaves less let limit longer lowest marker markers matching may
means measure measures mm model models more most move moves must never no nobody not nothing number of on one only
option optional or order other otherwise overriding perform performs phase piece place places play profile put random
reduce remove removed repeat repeatedly replace reroll rerolls resets roll rolls round rounded rule s secret set
showing side sides standing starting starts state stats step table take takes terrain than that the times to total
touching trait treat turned twice under unit units unlimited until up victory visible waive weapon weapons while
wholly with withdraw within worsen worst x yes z
"""
FIRST_WORDS = frozenset(_WORDS.split())
