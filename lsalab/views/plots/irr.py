"""Iterative Residual Rescaling."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from lsalab.errors import unknown
from lsalab.latent import Space
from lsalab.latent.example import DOMINANT, two_steps
from lsalab.latent.rescaling import stopping_point
from lsalab.latent.space import signs
from lsalab.views.plots import style

# Three dimensions on paper: axis 1 runs into the page.
_OBLIQUE = np.array([[1, 0.3, 0], [0, 0.45, 1]])
_FROM_THE_FRONT = np.array([[0, 1, 0], [0, 0, 1]])


def irr_figure(number: int, q: float = 3, ax: Axes | None = None) -> Axes:
    """SUTLER's Figure 1, 2 or 3, computed. Only Figure 3 uses `q`."""
    if number not in (1, 2, 3):
        raise unknown("figure", number, (1, 2, 3))
    A, first, residuals, second = two_steps(q if number == 3 else 0)
    if number == 1:
        title, across, left = "1. Sentences, and u₁", "along the dominant theme", -0.25
        vectors, u = _OBLIQUE @ A, _OBLIQUE @ first
    else:
        title = "2. Residuals, and u₂" if number == 2 else f"3. Rescaled, q = {q:g}"
        across, left = "across the dominant theme", -0.7
        vectors, u = _FROM_THE_FRONT @ residuals, _FROM_THE_FRONT @ second
        u *= signs(u[None])[0]
    ax = style.start(ax, title, across, "towards the minor theme", width=3.8, height=3.6)
    groups = ((vectors[:, :DOMINANT], style.SKY, "o"), (vectors[:, DOMINANT:], style.ORANGE, "^"))
    for (tips, colour, marker), name in zip(groups, ("dominant", "minor"), strict=True):
        ax.add_collection(LineCollection([[(0, 0), tip] for tip in tips.T], colors=colour, lw=0.8))
        ax.plot(*tips, marker, color=colour, markersize=4.5, label=name)
    arrow = {"arrowstyle": "-|>", "color": style.INK, "linewidth": 1.8, "shrinkA": 0}
    ax.annotate("", tuple(0.72 * u), (0, 0), arrowprops=arrow)
    label_at = 0.7 * u + (0.13, 0.04) if number > 1 else 1.1 * u
    ax.annotate("u₁" if number == 1 else "u₂", tuple(label_at), fontsize=style.TEXT + 2)
    ax.set(xlim=(left, left + 1.65), ylim=(-0.35, 1.15), aspect="equal")
    style.legend(ax, loc="upper right", handletextpad=0, borderaxespad=0)
    return ax


def stopping_rules(
    space: Space, run_25: float = 0.8, run_51: float = 0.9, ax: Axes | None = None
) -> Axes:
    """Both ratios of eq. 10 as dimensions are added, each with its threshold."""
    ax = style.start(ax, "When to stop (eq. 10)", "dimensions", "share left", width=8)
    rules = (
        ("run 25: ‖R‖² / ‖A‖²", "matrix", run_25, style.BLUE, "o"),
        ("run 51: ‖R‖² / ‖R⁽¹⁾‖²", "first-residual", run_51, style.ORANGE, "s"),
    )
    for name, rule, threshold, colour, marker in rules:
        ratios, stop = stopping_point(space, threshold, rule)
        name += f"\nstops at {stop}" if stop else f"\ngoes on past {len(space)}"
        ax.plot(range(1, len(space) + 1), ratios, f"{marker}-", color=colour, ms=3, label=name)
        ax.axhline(threshold, color=colour, linestyle=":")
        if stop:
            ax.plot(stop, ratios[stop - 1], marker, color=colour, markersize=10)
    style.whole_numbers(ax)
    style.legend(ax, beside=True)
    return ax
