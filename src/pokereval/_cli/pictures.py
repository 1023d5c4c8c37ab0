"""What --plot draws. These figures need no screen."""

import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from pokereval import plots
from pokereval._base.layout import inert
from pokereval._base.types import Floats
from pokereval._bench.report import Report
from pokereval._cli.outputs import writing
from pokereval._equity.each_hand import HandByHand, HandEquities
from pokereval._equity.result import Equity
from pokereval._histories.curves import MOST_CURVES, money_of
from pokereval._histories.tabulating.batches import Columns
from pokereval._holdings.classes import label
from pokereval._ranges.combos import COMBO_COUNT, COMBO_OF
from pokereval._ranges.value import Range
from pokereval._ranking.scales import scale_of
from pokereval._rules.games import Game
from pokereval._rules.orders import Category


def new_figure(width: float, height: float) -> Any:
    return Figure(figsize=(width, height), dpi=100, layout="constrained")


def save(figure: Any, path: Path) -> None:
    with writing(path) as file, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a name in a script that the font lacks
        figure.savefig(file, format=path.suffix[1:].lower())


def draw_curves(
    path: Path, players: Sequence[str], labels: list[str], spot: HandByHand, sides: list[HandEquities], note: str = ""
) -> None:
    """Draw both players' curves, beside the wider range's grid where hands have two cards."""
    wider = int(len(sides[1].hands) > len(sides[0].hands))
    hands, probability, equity = sides[wider]
    if hands.shape[1] == 2:
        figure = new_figure(13, 5.6)
        grid, curves = figure.subplots(1, 2)
        weights, equities = np.zeros(COMBO_COUNT), np.full(COMBO_COUNT, np.nan)
        combos = COMBO_OF[hands[:, 0], hands[:, 1]]
        weights[combos], equities[combos] = probability / probability.max(), equity
        plots.range_grid(Range(weights), equities, ax=grid)
        grid.set_title(f"Equity of {labels[wider]}\nagainst {labels[1 - wider]}", parse_math=False)
    else:
        figure = new_figure(8, 5.6)
        curves = figure.subplots()
    plots._draw_curves(curves, players, sides, spot.board)
    if note:
        figure.supxlabel(note, fontsize=10)
    save(figure, path)


def draw_shares(path: Path, labels: list[str], result: Equity) -> None:
    figure = new_figure(8, 1.5 + 0.5 * len(labels))
    ax = figure.subplots()
    ax.bar_label(ax.barh(range(len(labels)), result.equity), [f"{share:.1%}" for share in result.equity], padding=3)
    ax.set_yticks(range(len(labels)), labels, parse_math=False)
    ax.set(xlim=(0, 1.1), xlabel="equity", title=result._method.capitalize())
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.invert_yaxis()
    save(figure, path)


def draw_odds(path: Path, title: str, by_heading: Mapping[str, Floats], game: Game) -> None:
    figure = new_figure(2 + 4 * len(by_heading), 4.4)
    axes = figure.subplots(1, len(by_heading), sharex=True, sharey=True, squeeze=False)[0]
    # Named first, the categories keep the game's order, in which a flush may be above a full house.
    axes[0].yaxis.update_units([label(Category(kind)) for kind in scale_of(game.order).ladder])
    for ax, (heading, odds) in zip(axes, by_heading.items(), strict=True):
        plots.odds_bars(odds, ax=ax).set_title(heading)
    figure.suptitle(title, parse_math=False)
    save(figure, path)


def draw_winnings(path: Path, results: Columns) -> None:
    """Draw a panel for each of the commonest kinds of money."""
    moneys = np.array(list(map(money_of, results["currency"], results["tournament"])), object)
    kinds = Counter(moneys.tolist())
    drawn = [money for money, _ in kinds.most_common(MOST_CURVES)] or [""]
    figure = new_figure(10, 2 + 3.5 * len(drawn))
    for ax, money in zip(figure.subplots(len(drawn), squeeze=False)[:, 0], drawn, strict=True):
        plots.winnings({name: column[moneys == money] for name, column in results.items()}, ax=ax)
    if len(kinds) > len(drawn):
        figure.suptitle(f"The {len(drawn)} commonest of {len(kinds):,} currencies")
    save(figure, path)


def draw_speeds(path: Path, report: Report) -> None:
    workloads = list(dict.fromkeys(result.workload for result in report.results))
    names = list(dict.fromkeys(result.evaluator for result in report.results))
    lines = ceil(len(workloads) / 7)
    columns = ceil(len(workloads) / lines)
    figure = new_figure(2.5 + 2.6 * columns, 0.8 + (0.8 + 0.35 * len(names)) * lines)
    axes = figure.subplots(lines, columns, sharex=True, sharey=True, squeeze=False).ravel()
    for spare in axes[len(workloads) :]:
        spare.set_visible(False)
    speeds = [result.hands_per_second / 1e6 for result in report.results if result.hands_per_second] or [1]
    for result in report.results:
        ax, row = axes[workloads.index(result.workload)], names.index(result.evaluator)
        if result.hands_per_second and result.slowest and result.fastest:
            speed = result.hands_per_second / 1e6
            spread = [[speed - result.slowest / 1e6], [result.fastest / 1e6 - speed]]
            is_wrong, text = result.status == "wrong", f"{speed:,.0f}" if speed >= 100 else f"{speed:.2g}"
            color = "C3" if is_wrong else "C0" if result.evaluator == "pokereval" else "#aaaaaa"
            bars = ax.barh(row, speed, xerr=spread, color=color)
            ax.bar_label(bars, [text + ", wrong" * is_wrong], padding=3, fontsize=9)
        else:
            ax.text(0.02, row, result.status, va="center", color="#777777", transform=ax.get_yaxis_transform())
        ax.set(xscale="log", xlim=(min(speeds) / 3, max(speeds) * 15), title=result.workload)
    axes[0].set_yticks(range(len(names)), list(map(inert, names)), parse_math=False)
    axes[0].set_ylim(len(names) - 0.5, -0.5)
    figure.supxlabel(f"million hands a second on one thread of {report.cpu} (log scale)", fontsize=10, parse_math=False)
    save(figure, path)
