"""Pictures of ranges, cards, equity and winnings, drawn with matplotlib."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from pokereval._base.arguments import as_array
from pokereval._base.errors import CardError, PokerError, RangeError, missing_extra
from pokereval._base.layout import inert, percent
from pokereval._base.types import Floats
from pokereval._cards.names import NAMES, spell
from pokereval._cards.reading import CardsLike, read_board
from pokereval._equity.each_hand import HandByHand, HandEquities
from pokereval._equity.players import PlayerLike
from pokereval._histories.curves import Results, curves_of
from pokereval._holdings.classes import label
from pokereval._native.equity.players import Player
from pokereval._ranges.combos import CELL_OF, COMBO_COUNT, STARTING_HANDS, cell_means
from pokereval._ranges.omaha.value import OmahaRange
from pokereval._ranges.value import Range
from pokereval._rules.orders import CATEGORIES, Category

try:
    from matplotlib import colormaps
    from matplotlib.axes import Axes
    from matplotlib.colors import Normalize
    from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter
except ImportError as error:
    raise missing_extra("matplotlib", "plots", "plotting") from error

__all__ = ["card_grid", "equity_curves", "odds_bars", "range_grid", "winnings"]

_MOST_STEPS = 4000  # in a curve


def _axes(ax: Axes | None, size: tuple[float, float]) -> Axes:
    if ax is None:
        from matplotlib import pyplot

        return pyplot.subplots(figsize=size, layout="constrained")[1]
    return ax


def _numbers(values: ArrayLike, count: int, noun: str, error: type[PokerError], name: str = "values") -> Floats:
    given = as_array(values, name, error)
    if given.shape != (count,):
        raise error(f"{name} has a number for each of the {count:,} {noun}, not shape {given.shape}")
    try:
        return given.astype(float)
    except (TypeError, ValueError):
        raise error(f"{name} must be numbers, with NaN where there is none") from None


def _draw_cells(ax: Axes, cells: Floats, names: Sequence[str], font_size: int, are_weights: bool = False) -> Axes:
    """Draw rows of thirteen named cells, coloured by value and grey where there is none."""
    shown = cells[np.isfinite(cells)]
    are_shares = bool(((shown >= 0) & (shown <= 1)).all())
    scale = Normalize(0, 1) if are_shares else Normalize(shown.min(), shown.max())
    colours = colormaps["Blues" if are_weights else "RdYlBu"].with_extremes(bad="#f2f2f2")
    image = ax.imshow(cells.reshape(-1, 13), cmap=colours, norm=scale)
    # First, since a colour bar widens the scale of values that are all alike, and the ink must suit the colour.
    ax.figure.colorbar(
        image,
        ax=ax,
        shrink=0.8,
        label="weight" if are_weights else "",
        format=PercentFormatter(1) if are_shares else None,
    )
    for number, (text, value) in enumerate(zip(names, cells.tolist(), strict=True)):
        ink = "#aaaaaa"
        if np.isfinite(value):
            brightness = np.dot(colours(float(scale(value)))[:3], (0.3, 0.59, 0.11))
            ink = "black" if brightness > 0.5 else "white"
            text += "" if are_weights else f"\n{value:.0%}" if are_shares else f"\n{value:.3g}"
        ax.text(number % 13, number // 13, text, ha="center", va="center", fontsize=font_size, color=ink)
    rows = len(cells) // 13
    ax.hlines(np.arange(rows + 1) - 0.5, -0.5, 12.5, color="white", linewidth=1)
    ax.vlines(np.arange(14) - 0.5, -0.5, rows - 0.5, color="white", linewidth=1)
    ax.set_axis_off()
    return ax


def _cell_values(weights: Floats, values: ArrayLike) -> Floats:
    """Each class's mean over its combos in the range, by weight; NaN where it has none."""
    numbers = _numbers(values, COMBO_COUNT, "combos", RangeError)
    known = np.isfinite(numbers)
    totals = np.bincount(CELL_OF, weights * known)
    return np.bincount(CELL_OF, weights * np.where(known, numbers, 0)) / np.where(totals > 0, totals, np.nan)


def range_grid(range: Range | str, values: ArrayLike | None = None, *, ax: Axes | None = None) -> Axes:
    """Draw a range on the 13 × 13 grid of hands.

    Parameters
    ----------
    range : Range or str
        The range.
    values : array_like, optional
        A number for each of COMBOS to colour by, such as `combo_equities` gives; by default, the weights.
    ax : matplotlib.axes.Axes, optional
        Where to draw; by default, a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The axes drawn on.

    Raises
    ------
    RangeError
        If the range cannot be read, or `values` has the wrong shape.
    """
    weights = Range(range).weights
    cells = (
        np.where(cell_means(weights) > 0, cell_means(weights), np.nan)
        if values is None
        else _cell_values(weights, values)
    )
    return _draw_cells(_axes(ax, (7, 6)), cells, STARTING_HANDS, 7, values is None)


def card_grid(values: ArrayLike, *, ax: Axes | None = None) -> Axes:
    """Draw a value for each card, as four suits by thirteen ranks, with the ace of spades at the top left.

    Parameters
    ----------
    values : array_like
        A number for each of the 52 cards, in order from 2c to As; NaN for a card that has none. If all are from 0 to 1,
        they are shown as percentages.
    ax : matplotlib.axes.Axes, optional
        Where to draw; by default, a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The axes drawn on.

    Raises
    ------
    CardError
        If `values` is not 52 numbers.
    """
    cards = np.arange(52)[::-1].reshape(13, 4).T.ravel()
    cells = _numbers(values, 52, "cards", CardError)[cards]
    return _draw_cells(_axes(ax, (9, 2.7)), cells, [NAMES[card] for card in cards], 9)


def odds_bars(odds: ArrayLike, *, ax: Axes | None = None) -> Axes:
    """Draw the chance of each category as a bar, with the straight flush at the top.

    Parameters
    ----------
    odds : array_like
        A chance for each of the ten categories, as `odds` gives for one player.
    ax : matplotlib.axes.Axes, optional
        Where to draw; by default, a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The axes drawn on.

    Raises
    ------
    PokerError
        If `odds` is not ten numbers from 0 to 1.
    """
    chances = _numbers(odds, len(CATEGORIES), "categories", PokerError, "odds")
    if not ((chances >= 0) & (chances <= 1)).all():
        raise PokerError("odds must be from 0 to 1")
    shown = [kind for kind in CATEGORIES if kind != Category.FIVE_OF_A_KIND or chances[kind]]
    ax = _axes(ax, (7, 4))
    bars = ax.barh(list(map(label, shown)), chances[shown])
    ax.bar_label(bars, [percent(chance) if chance else "" for chance in chances[shown]], padding=3)
    ax.margins(x=0.22)  # for the labels, and so past 100% where a hand is certain
    ax.set_xlabel("chance")
    ax.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    ax.xaxis.set_major_formatter(lambda chance, _: f"{chance:.0%}" if chance < 1.001 else "")
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def _short(text: str) -> str:
    shown = inert(text)
    return shown if len(shown) <= 36 else shown[:35] + "…"


def _label(player: PlayerLike) -> str:
    if isinstance(player, OmahaRange) and not player._text:
        return f"{len(player):,} hands"
    if isinstance(player, str | Range | OmahaRange):
        return _short(" ".join(str(player).split()))
    return spell(player.cards if isinstance(player, Player) else read_board(player))


def _draw_curves(ax: Axes, players: Sequence[PlayerLike], curves: Sequence[HandEquities], board: bytes) -> Axes:
    for player, (_, probability, equity) in zip(players, curves, strict=True):
        order = np.argsort(equity)
        edges = np.concatenate([[0], np.cumsum(probability[order])])
        steps = np.arange(len(edges))
        if len(steps) > _MOST_STEPS:
            # Keep the hands on both sides of each of some even shares, which no screen can tell from all of them.
            after = np.searchsorted(edges, np.linspace(0, edges[-1], _MOST_STEPS // 2))
            steps = np.unique([*after, *np.maximum(after - 1, 0), len(edges) - 1])
        name = f"{_label(player)}: {equity @ probability:.1%}"
        ax.step(edges[steps], equity[np.append(order, order[-1])[steps]], where="post", label=name)
    ax.set(xlim=(0, 1), ylim=(0, 1), xlabel="share of the range, weakest hands first", ylabel="equity")
    ax.set_title(f"Equity distribution {'on ' + spell(board) if board else 'before the flop'}")
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.grid(alpha=0.3)
    # Curves rise, so the upper left is free unless even the weakest hands are strong.
    ax.legend(loc="upper left" if max(np.quantile(curve.equity, 0.4) for curve in curves) < 0.85 else "best")
    return ax


def equity_curves(
    first: PlayerLike,
    second: PlayerLike,
    board: CardsLike = None,
    *,
    dead: CardsLike = None,
    game: str = "holdem",
    ax: Axes | None = None,
) -> Axes:
    """Draw each range's hands from weakest to strongest against the other, each as wide as it is likely.

    Parameters
    ----------
    first : str, cards, Range or OmahaRange
        One player, as `equity` takes one. Errors call it player 0.
    second : str, cards, Range or OmahaRange
        The other.
    board : cards, optional
        The shared cards: none, or up to 5.
    dead : cards, optional
        Cards that are out of the deck.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.
    ax : matplotlib.axes.Axes, optional
        Where to draw; by default, a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The axes drawn on.

    Raises
    ------
    RangeError
        If a range cannot be read or is empty, or the ranges cannot be dealt together.
    PokerError
        If counting would take more than about ten minutes, as it does for most Omaha ranges before the flop.
    """
    spot = HandByHand((first, second), board, dead, game, "give a flop, or narrower ranges")
    curves = spot.each_hand()
    return _draw_curves(_axes(ax, (7, 5)), (first, second), curves, spot.board)


def winnings(results: Results, *, player: str | None = None, big_blinds: bool = False, ax: Axes | None = None) -> Axes:
    """Draw winnings hand by hand, beside the winnings with all-ins paid at their expectation.

    Each kind of money has a curve of its own, and that of tournaments is always in big blinds. At most the six longest
    curves are drawn.

    Parameters
    ----------
    results : pyarrow.Table or data frame
        The table of `histories.results`, or any of its rows.
    player : str, optional
        Whose; by default the heroes', or if there are none, everyone's.
    big_blinds : bool, default False
        Count in big blinds, not in money.
    ax : matplotlib.axes.Axes, optional
        Where to draw; by default, a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The axes drawn on.

    Raises
    ------
    HistoryError
        If a column is missing, or no hand has the player.
    """
    curves, count = curves_of(results, player, big_blinds)
    ax, lines = _axes(ax, (10, 5.5)), []
    for curve in curves:
        lines += ax.plot(curve.hands, curve.net)
        ax.plot(curve.hands, curve.adjusted, linestyle="--", linewidth=1, color=lines[-1].get_color())
    # Names are set afterwards, since a legend drops those that start with an underscore.
    legend = ax.legend(lines, ["name"] * len(lines), loc="upper left", bbox_to_anchor=(1, 1))
    for text, curve in zip(legend.get_texts(), curves, strict=True):
        text.set(text=f"{_short(curve.player)}, {_short(curve.money)}", parse_math=False)
    which = f": the {len(curves)} longest of {count:,}" if count > len(curves) else ""
    ax.set(xlabel="hands played", title=f"Winnings (solid) and all-in adjusted (dashed){which}")
    ax.set_ylabel(" or ".join(dict.fromkeys(_short(curve.unit) for curve in curves)), parse_math=False)
    ax.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
    ax.yaxis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
    ax.grid(alpha=0.3)
    return ax
