"""Iterative Residual Rescaling."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from lsalab.errors import unknown
from lsalab.latent import Space, irr
from lsalab.latent.example import rescaled_residuals, two_topics
from lsalab.latent.space import signs
from lsalab.views.plots import style

# Three dimensions on paper: axis 1 runs into the page.
_OBLIQUE = np.array([[1, 0.3, 0], [0, 0.45, 1]])
_FROM_THE_FRONT = np.array([[0, 1, 0], [0, 0, 1]])
_DOMINANT = 20


def irr_figure(number: int, q: float = 3, ax: Axes | None = None) -> Axes:
    """SUTLER's Figure 1, 2 or 3, computed. Only Figure 3 uses `q`."""
    if number not in (1, 2, 3):
        raise unknown("figure", number, (1, 2, 3))
    A, q = two_topics(_DOMINANT), q if number == 3 else 0
    U = irr(A, q, 2).U
    if number == 1:
        title, across, left = "1. Sentences, and u₁", "along the dominant topic", -0.25
        vectors, u = _OBLIQUE @ A.toarray(), _OBLIQUE @ U[:, 0]
    else:
        title = "2. Residuals, and u₂" if number == 2 else f"3. Rescaled, q = {q:g}"
        across, left = "across the dominant topic", -0.7
        vectors, u = _FROM_THE_FRONT @ rescaled_residuals(A, U[:, 0], q), _FROM_THE_FRONT @ U[:, 1]
        u *= signs(u[None])[0]
    ax = style.start(ax, title, across, "towards the minor topic", width=3.8, height=3.6)
    groups = ((vectors[:, :_DOMINANT], style.SKY, "o"), (vectors[:, _DOMINANT:], style.ORANGE, "^"))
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
    """Both ratios of eq. 10 as topics are added, each with its threshold."""
    ax = style.start(ax, "When to stop (eq. 10)", "topics", "share left", width=8)
    residuals = space.residuals()
    rules = (
        ("run 25: ‖R‖² / ‖A‖²", run_25, style.BLUE, "o"),
        ("run 51: ‖R‖² / ‖R⁽¹⁾‖²", run_51, style.ORANGE, "s"),
    )
    for whole, (name, threshold, colour, marker) in zip(residuals, rules, strict=False):
        ratios = residuals[1:] / (whole or 1)
        stops = np.flatnonzero(ratios <= threshold)[:1] + 1
        name += f"\nstops at {stops[0]}" if len(stops) else "\ngoes on"
        ax.plot(
            range(1, len(residuals)), ratios, marker + "-", color=colour, markersize=3, label=name
        )
        ax.axhline(threshold, color=colour, linestyle=":")
        ax.plot(stops, ratios[stops - 1], marker, color=colour, markersize=10)
    style.whole_numbers(ax)
    style.legend(ax, beside=True)
    return ax
