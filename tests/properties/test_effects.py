"""An effect plays the same under a true test or in a step, and not at all under a false test."""

from random import Random

import pytest
from properties.arena import only_if, under
from properties.comparing import TRUE_AND_FALSE, each_in_each, play, some_of, trial_of, warnings
from properties.forms import EFFECTS, IDLE_LINES
from properties.places import AMONG_EFFECTS, Place


def ways_to_say(text, place, true, false):
    return [
        place.rules(only_if(true, text)),
        place.rules(f"if {false}: nothing\n{under('otherwise', text)}"),
        place.rules(under("step Wrapper", text)),
        place.rules("do Wrapper", margin=under("step Wrapper", text)),
        place.rules("carry on", margin=under("step Wrapper means carry on", text)),
    ]


@each_in_each(EFFECTS, AMONG_EFFECTS)
def test_an_effect_is_the_same_however_it_is_reached(form, place):
    random, trial = Random(f"{form} {place}"), trial_of(form.text, place)
    true, false = random.choice(TRUE_AND_FALSE)
    assert trial, "the line changes nothing"
    assert trial.play(place.rules(only_if(false, form.text))) == trial.without_it
    assert trial.play(place.rules(form.text), swapped=True) == trial.with_it
    for rules in some_of(ways_to_say(form.text, place, true, false), random):
        if trial.play(rules) != trial.with_it:
            # Only a plain first effect has to be possible, so `check` must speak up when it stops being one.
            assert place.slot == "first effect" and warnings(rules, "skipped-in-silence"), rules


@pytest.mark.parametrize("form", IDLE_LINES, ids=str)
def test_an_idle_line_changes_nothing(form):
    place = Place("effect")
    assert play(place.rules(form.text), None, 0) == play(place.rules(""), None, 0)
