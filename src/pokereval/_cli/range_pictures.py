"""What `pokereval range --plot` draws."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes

from pokereval import plots
from pokereval._cards.reading import read_board
from pokereval._cards.text import format_cards
from pokereval._cli.pictures import new_figure, save
from pokereval._holdings.breakdown import Breakdown, classified_range
from pokereval._holdings.classes import Made, label
from pokereval._ranges.combos import CELL_OF, COMBO_OF, cell_name, clear_of
from pokereval._ranges.omaha.value import OmahaRange
from pokereval._ranges.value import Range

# By Made: greys for no pair, blues for the lesser pairs, greens for the best ones, and warm colours above those.
_COLOURS = [
    "#dcdcdc", "#b4b4b4", "#c6dbef", "#9ecae1", "#6baed6", "#a1d99b", "#52b36a", "#ffe066",
    "#fdbf6f", "#fd9a3c", "#fc9ea0", "#f2665e", "#d4a6e0", "#b07cc6", "#e377c2",
]  # fmt: skip


def draw_range(path: Path, hands: Range) -> None:
    figure = new_figure(7, 6)
    plots.range_grid(hands, ax=figure.subplots()).set_title(f"{len(hands):,} combos")
    save(figure, path)


def _draw_grid(ax: Axes, hands: Range, board: str, game: str) -> None:
    """Fill each cell with its classes, best first, each as wide as its share of the cell's live combos."""
    (cards, weights), found = classified_range(hands, board, None, game)
    by_cell = np.zeros((169, len(Made)))
    np.add.at(by_cell, (CELL_OF[COMBO_OF[cards[:, 0], cards[:, 1]]], found.made), weights)
    by_cell /= np.maximum(np.bincount(CELL_OF, clear_of(read_board(board))), 1)[:, None]
    rows, left = np.divmod(np.arange(169.0), 13)
    for made in reversed(Made):
        ax.barh(rows + 0.5, by_cell[:, made], 1, left.copy(), color=_COLOURS[made])
        left += by_cell[:, made]
    for number, is_held in enumerate(by_cell.sum(axis=1) > 0):
        ink = "black" if is_held else "#c4c4c4"
        ax.text(
            number % 13 + 0.5, number // 13 + 0.5, cell_name(number), ha="center", va="center", fontsize=9, color=ink
        )
    for draw in (ax.hlines, ax.vlines):
        draw(np.arange(14), 0, 13, color="#8c8c8c", linewidth=0.5, clip_on=False)
    ax.set(xlim=(0, 13), ylim=(13, 0), aspect="equal")
    ax.set_axis_off()


def _draw_bars(ax: Axes, title: str, shares: dict[str, float], colours: list[str] | str, most: float) -> None:
    bars = ax.barh(list(shares), list(shares.values()), color=colours)
    ax.bar_label(bars, [f"{share:.1%}" for share in shares.values()], padding=3)
    ax.set(xlim=(0, 1.18 * most), ylim=(len(shares) - 0.4, -0.6), xticks=[])
    ax.set_title(title, loc="left", fontweight="bold")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def draw_breakdown(path: Path, hands: Range | OmahaRange, name: str, board: str, game: str, found: Breakdown) -> None:
    """Draw the share of each class and draw, beside the grid in the same colours where hands have two cards."""
    classes = [made for made in reversed(Made) if found.made[made]]
    draws = {label(draw): share for draw, share in found.draws.items() if share}
    layout = [["made"], ["draws"]] if draws else [["made"]]
    figure = new_figure(12 if isinstance(hands, Range) else 7, 6.8)
    axes = figure.subplot_mosaic(
        [["grid", *row] for row in layout] if isinstance(hands, Range) else layout,
        height_ratios=[len(classes), len(draws)][: len(layout)],
        width_ratios=[1.8, 1] if isinstance(hands, Range) else None,
    )
    if isinstance(hands, Range):
        _draw_grid(axes["grid"], hands, board, game)
    most = max(*found.made.values(), *found.draws.values())
    shares = {label(made): found.made[made] for made in classes}
    _draw_bars(axes["made"], "Made hands", shares, [_COLOURS[made] for made in classes], most)
    if draws:
        _draw_bars(axes["draws"], "Draws", draws, "#6b7b8c", most)
    title = f"{name} on {format_cards(board, symbols=True)}: {found.combos:,.10g} combos"
    figure.suptitle(title, fontsize=14, parse_math=False)
    save(figure, path)
