"""Poker as a PettingZoo environment. It needs the `rl` extra."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from pokereval._base.arguments import one_of
from pokereval._base.errors import IllegalAction, missing_extra, quoted
from pokereval._cards.dealing import seed_word
from pokereval._pots.amounts import Rake, per_seat
from pokereval._table.learning import FractionLike, largest_entry, observation_for, read_fractions
from pokereval._table.tables import Tables

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import OrderEnforcingWrapper
except ImportError as error:
    raise missing_extra("pettingzoo", "rl", "the PettingZoo environment") from error

__all__ = ["env"]

_RENDER_MODES = ["ansi", "human"]


class _Poker(AECEnv):  # type: ignore[misc]
    """One table, at which each hand is an episode. Pickles name this class and hold its attributes."""

    metadata: ClassVar = {"name": "pokereval_v0", "render_modes": _RENDER_MODES, "is_parallelizable": False}

    def __init__(
        self, new_tables: Callable[..., Tables], fractions: Sequence[FractionLike], render_mode: str | None
    ) -> None:
        super().__init__()
        self._new_tables, self._fractions, self.render_mode = new_tables, fractions, render_mode
        self._tables, self._is_unplayed = new_tables(), True
        self._seats = {f"player_{seat}": seat for seat in np.flatnonzero(~self._tables.folded[0]).tolist()}
        self.possible_agents = list(self._seats)
        self._look()
        width, most = len(self._seen[self.agent_selection]), largest_entry(self._tables._plays)
        self.action_spaces = {agent: spaces.Discrete(len(self._actions)) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, most, (width,), np.float32),
                action_mask=spaces.Box(0, 1, self._actions.shape, np.int8),
            )
            for agent in self._seats
        }

    def _look(self) -> None:
        """Keep what each player sees, since the table deals again as soon as a hand ends."""
        tables = self._tables
        self._seen = {agent: observation_for(tables._plays, seat) for agent, seat in self._seats.items()}
        self._actions, self._legal = (rows[0] for rows in tables.choices(self._fractions))
        self.agent_selection = f"player_{tables.to_act[0]}"
        self._result = ""

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, object] | None = None) -> None:
        if seed is not None:
            self._tables = self._new_tables(seed=seed)
            # Or a seed for each episode would keep every player in one position.
            seats = list(self._seats.values())
            self._tables._plays.move_button(seats[seed_word(seed, "button") % len(seats)])
        elif not hasattr(self, "agents"):
            # The first reset draws the seed, so that copies of a new environment deal different cards.
            self._tables = self._new_tables()
        elif not self._is_unplayed:
            self._tables.reset()
        self._is_unplayed, self.agents = False, list(self._seats)
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0), dict.fromkeys(self.agents, 0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self._look()

    def observe(self, agent: str) -> dict[str, NDArray[np.generic]]:
        mask = self._legal & (agent == self.agent_selection and not self._result)
        return {"observation": self._seen[agent].copy(), "action_mask": mask.astype(np.int8)}

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        given, allowed = np.asarray(action), np.flatnonzero(self._legal).tolist()
        if given.shape or given.dtype.kind not in "iu" or int(given) not in allowed:
            raise IllegalAction(f"{agent} cannot take action {quoted(action)}: its action mask allows {allowed}")
        net, done = self._tables.step(self._actions[int(given)])
        if done[0]:
            self.rewards = {name: int(net[0, seat]) for name, seat in self._seats.items()}
            self.terminations, self._is_unplayed = dict.fromkeys(self.agents, True), True
            self._result = ", ".join(f"{name} {reward:+}" for name, reward in self.rewards.items())
            self._accumulate_rewards()
        else:
            self._look()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        text = f"the hand is over: {self._result}" if self._result else repr(self._tables.table(0))
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants this beside `render`."""


def env(
    stacks: Sequence[int] = (200, 200),
    *,
    fractions: Iterable[FractionLike] = (0.5, 1.0),
    blinds: Sequence[int] = (1, 2),
    game: str = "holdem",
    limit: str = "no-limit",
    ante: int = 0,
    big_blind_ante: int = 0,
    hole_count: int | None = None,
    rake: Rake | None = None,
    render_mode: str | None = None,
) -> AECEnv:
    """Make an environment in which the players take turns, and each episode is one hand.

    The agent "player_i" has seat i. It sees a row of `Tables.observe` as "observation", and the legal columns of
    `Tables.choices` as "action_mask". An action is one of those columns, and any that the mask rules out raises
    `IllegalAction`. The rewards are the chips won or lost, when the hand ends. The button moves on with each hand.

    Parameters
    ----------
    stacks : sequence of int, default (200, 200)
        The chips with which each seat starts every hand. A stack of 0 is an empty seat.
    fractions : sequence of float, default (0.5, 1.0)
        The sizes of raise, as `Tables.choices` takes them.
    blinds : sequence of int, default (1, 2)
        The small blind, the big blind and any straddles.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.
    limit : {"no-limit", "pot-limit", "fixed-limit"}, default "no-limit"
        The betting limit.
    ante : int, default 0
        What every player antes.
    big_blind_ante : int, default 0
        What the big blind antes for the whole table.
    hole_count : int, optional
        The number of own cards; by default, the fewest that the game deals.
    rake : Rake, optional
        What the house takes.
    render_mode : {"ansi", "human"}, optional
        With "human", each step prints a line. Otherwise `render` returns that line.

    Returns
    -------
    pettingzoo.AECEnv
        The environment, which has yet to be reset.

    Raises
    ------
    PokerError
        If the arguments make no game.

    Examples
    --------
    >>> game = pe.pettingzoo.env()
    >>> game.reset(seed=1)
    >>> for agent in game.agent_iter():
    ...     seen, reward, terminated, truncated, info = game.last()
    ...     game.step(None if terminated else game.action_space(agent).sample(seen["action_mask"]))
    """
    if render_mode is not None:
        one_of(render_mode, _RENDER_MODES, "render_mode")
    new_tables = partial(
        Tables, 1, per_seat(stacks, "stacks").copy(), blinds=per_seat(blinds, "blinds").copy(), game=game, limit=limit,
        ante=ante, big_blind_ante=big_blind_ante, hole_count=hole_count, rake=rake,
    )  # fmt: skip
    ratios = [Fraction(*ratio) for ratio in read_fractions(fractions).tolist()]
    return OrderEnforcingWrapper(_Poker(new_tables, ratios, render_mode))
