"""The environment itself: one step is one answer to a prompt."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from rulelang.analysis.simulation import MOST_ANSWERS
from rulelang.engine.prompts.prompt import IllegalAnswer, Option
from rulelang.engine.starting import first_state
from rulelang.engine.view import view_of
from rulelang.frontends.agents.numbering import Numbering
from rulelang.frontends.agents.observing import LARGEST, Observer
from rulelang.game import Game, origin_of, state_of


class Environment(AECEnv):  # type: ignore[misc]
    metadata = {"name": "rulelang_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(self, scenario: str | Path, house_rules: Sequence[str | Path], render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise ValueError(f'render_mode is "ansi" or None, not {render_mode!r}')
        self.game, self.render_mode = Game.open(scenario, house_rules, seed=0), render_mode
        state = state_of(self.game)
        if state.code.asks:
            raise ValueError("agents cannot play on a table with no coordinates; give the scenario's table a size")
        start = first_state(state.code, state.setup)
        self._numbering, self._observer, self._seeds = Numbering(start), Observer(start), Random()
        self.possible_agents = self.game.sides
        self.action_names, self.observation_names = self._numbering.names, self._observer.labels
        self.action_spaces = {side: spaces.Discrete[np.int64](self._numbering.size) for side in self.possible_agents}
        self.observation_spaces = {side: self._observations() for side in self.possible_agents}
        self.reset()

    def _observations(self) -> spaces.Dict:
        numbers = spaces.Box(-LARGEST, LARGEST, (len(self.observation_names),), np.float32)
        return spaces.Dict({"observation": numbers, "action_mask": spaces.Box(0, 1, (self._numbering.size,), np.int8)})

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed gives the dice of `Game.open` with that seed, and settles those of the unseeded games after it."""
        if seed is not None:
            self._seeds.seed(int(seed))
        origin = origin_of(self.game)._replace(seed=self._seeds.getrandbits(48) if seed is None else int(seed))
        self.game = Game(state_of(self.game).code, state_of(self.game).setup, origin)
        self._observer.begin_game()
        self._answers, self.agents = 0, list(self.possible_agents)
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self._take_stock()

    def step(self, action: int | None) -> None:
        """Raises IllegalAnswer for a number that the mask leaves out, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if not isinstance(action, int | np.integer | np.ndarray) or int(action) not in self._options:
            raise IllegalAnswer(f'{action} is not an answer to "{self.game.prompt.text}"; the action mask has those')
        self.game.answer(self._options[int(action)])
        self._answers += 1
        self._cumulative_rewards[agent] = 0.0
        self._take_stock()

    def _take_stock(self) -> None:
        prompt, winners = self.game.prompt, state_of(self.game).winners
        if winners is not None:
            won = [side.id for side in winners]
            self.rewards = {
                side: float((side == prompt.winner) - (bool(won) and side not in won)) for side in self.agents
            }
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        elif self._answers >= MOST_ANSWERS:
            self.truncations = dict.fromkeys(self.agents, True)
        self.agent_selection = prompt.side or self.agents[0]
        self._options: dict[int, Option] = self._numbering.numbered(prompt.options)
        self.infos: dict[str, dict[str, Any]] = {side: {} for side in self.agents}
        if self._options:
            labels = {number: option.label for number, option in self._options.items()}
            self.infos[self.agent_selection] = {"prompt": prompt.text, "options": labels}

    def observe(self, agent: str) -> dict[str, Any]:
        mask = np.zeros(self._numbering.size, np.int8)
        if agent == self.agent_selection:
            mask[list(self._options)] = 1
        numbers = self._observer.numbers(view_of(state_of(self.game), agent))
        return {"observation": np.array(numbers, np.float32), "action_mask": mask}

    def render(self) -> str | None:
        """What everyone knows of the game so far."""
        return "\n".join(event.text for event in self.game.events()) if self.render_mode else None

    def close(self) -> None:
        """It holds nothing open."""
