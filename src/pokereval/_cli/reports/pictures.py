"""What --plot draws for a report."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from pokereval import plots
from pokereval._answers.by_card import Line, Report
from pokereval._cards.names import spell
from pokereval._cli.pictures import new_figure, save

_NARROWEST_LABELLED = 0.08


def draw_cards(path: Path, report: Report, labels: list[str]) -> None:
    """Draw a grid for each player; heads-up, the second would only mirror the first."""
    count, board = 1 if len(labels) == 2 else len(labels), report.question.board
    across = 1 if count <= 3 else 2
    down = -(-count // across)
    figure = new_figure(9 * across, 0.5 + 2.8 * down)
    for p in range(count):
        values = np.full(52, np.nan)
        values[report.cards[:, 0]] = report.equities[:, p].clip(0, 1)  # a last bit past 1 would make them no shares
        ax = plots.card_grid(values, ax=figure.add_subplot(down, across, p + 1))
        against = f" against {labels[1]}" if count == 1 else ""
        ax.set_title(
            f"{labels[p]}{against}: {report.overall.equity[p]:.1%} overall", loc="left", fontsize=11, parse_math=False
        )
    title = f"Equity by {'turn' if len(board) == 3 else 'river'} card on {spell(board)} ({report.question.method})"
    figure.suptitle(title, x=0.005 / across, ha="left")
    save(figure, path)


def _draw_averages(ax: Axes, way: str, lines: list[Line]) -> None:
    """Share out a bar for each group among the players."""
    names, left = [f"{line.name} ({line.probability:.2%})" for line in lines], np.zeros(len(lines))
    for shares in np.transpose([line.equity for line in lines]):
        texts = [f"{share:.0%}" if share >= _NARROWEST_LABELLED else "" for share in shares]
        ax.bar_label(ax.barh(names, shares, left=left), texts, label_type="center", color="white", fontsize=9)
        left = left + shares
    ax.set(xlim=(0, 1), ylim=(len(lines) - 0.5, -0.5), xticks=[])
    ax.set_title(f"By {way.replace('_', ' ')} (share of flops)", loc="left", fontsize=11)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def _draw_spread(ax: Axes, report: Report) -> None:
    for equities in report.equities.T:
        order = np.argsort(equities)
        ax.step([0, *np.cumsum(report.probability[order])], equities[[order[0], *order]], clip_on=False)
    ax.set(xlim=(0, 1), ylim=(0, 1), xlabel="share of flops, each player's worst first", ylabel="equity")
    ax.set_title("Spread over flops", loc="left", fontsize=11)
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.grid(alpha=0.3)


def draw_flops(path: Path, report: Report, labels: list[str]) -> None:
    averages, figure = report.averages(), new_figure(12, 7.5)
    axes = figure.subplot_mosaic(
        [[way, "spread"] for way in averages], height_ratios=[len(lines) for lines in averages.values()]
    )
    for way, lines in averages.items():
        _draw_averages(axes[way], way, lines)
    _draw_spread(axes["spread"], report)
    names = [f"{label}: {share:.1%}" for label, share in zip(labels, report.overall.equity, strict=True)]
    legend = figure.legend(axes["suits"].containers, names, loc="outside lower center", ncols=3, frameon=False)
    for text in legend.get_texts():
        text.set_parse_math(False)
    figure.suptitle(f"Equity by flop ({report.question.method})")
    save(figure, path)
