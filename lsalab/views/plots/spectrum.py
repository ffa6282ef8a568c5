"""Singular values, and what keeping k of them means."""

import math

import numpy as np
from matplotlib.axes import Axes

from lsalab.latent import Space
from lsalab.latent.rank import RANK_RULES, cumulative_share
from lsalab.views.plots import style


def _numbers(space: Space) -> np.ndarray:
    return np.arange(1, len(space) + 1)


def singular_values(
    space: Space, k: int | None = None, title: str = "Spectrum", ax: Axes | None = None
) -> Axes:
    ax = style.start(ax, title, "dimension", "singular value σ")
    ax.plot(_numbers(space), space.S, color=style.BLUE)
    if k:
        kept = f"kept: k = {min(k, len(space))}"
        ax.fill_between(_numbers(space)[:k], space.S[:k], color=style.SKY, alpha=0.4, label=kept)
        style.legend(ax, loc="upper right")
    ax.set_ylim(0)
    return ax


def _mark(ax: Axes, values: np.ndarray, k: int | None, name: str, colour: str, dashes: str) -> None:
    """A curve over k = 1, 2, …, with its value at `k` in the legend."""
    if k and len(values):
        k = min(k, len(values))
        ax.plot(k, values[k - 1], "o", color=colour)
        # Rounded down, so that a share is shown as reached only where the rules for k find it is.
        name += f": {math.floor(round(1000 * values[k - 1], 6)) / 10:.1f}%"
    ax.plot(np.arange(1, len(values) + 1), values, dashes, color=colour, label=name)
    ax.set_ylim(0, 1.03)


def cumulative(space: Space, k: int | None = None, ax: Axes | None = None) -> Axes:
    ax = style.start(ax, "What k dimensions hold", "k", "share of the total")
    _mark(ax, cumulative_share(space.S, 2), k, "energy, Σσ²", style.ORANGE, "--")
    _mark(ax, cumulative_share(space.S, 1), k, "mass, Σσ", style.BLUE, "-")
    style.legend(ax, loc="lower right")
    return ax


def reconstruction_error(space: Space, k: int | None = None, ax: Axes | None = None) -> Axes:
    ax = style.start(ax, "What they leave out", "k", "‖A − Aₖ‖ / ‖A‖")
    residuals = space.residuals()
    _mark(ax, np.sqrt(residuals[1:] / (residuals[0] or 1)), k, "error", style.RED, "-")
    style.legend(ax, loc="upper right")
    return ax


def rank_rules(
    space: Space,
    fraction: float = 0.6,
    mass: float = 0.85,
    ax: Axes | None = None,
    *,
    in_use: str | int | None = None,
) -> Axes:
    """Where each rule cuts the whole spectrum. `in_use` is the rule to mark, or a fixed k."""
    ax = style.start(ax, "Three rules for k", "dimension", "singular value σ", width=8.6)
    ax.plot(_numbers(space), space.S, color=style.INK)
    rules = (
        ("energy", mass, f"{100 * mass:g}% of the energy", style.ORANGE, "--"),
        ("mass", mass, f"{100 * mass:g}% of the mass", style.BLUE, "-"),
        ("fraction", fraction, f"{fraction:g} × d", style.GREEN, ":"),
    )
    cuts: dict[str | int, int] = {in_use: in_use} if isinstance(in_use, int) else {}
    for rule, share, name, colour, dashes in rules:
        k = cuts[rule] = min(RANK_RULES[rule](space, share), len(space))
        ax.axvline(k, color=colour, linestyle=dashes, linewidth=2, label=f"{name}: k = {k}")
    if in_use is not None:
        k = min(cuts[in_use], len(space))
        name = f"in use ({in_use if isinstance(in_use, str) else 'fixed'}): k = {k}"
        ax.fill_between(_numbers(space)[:k], space.S[:k], color=style.SKY, alpha=0.4, label=name)
    ax.set(xlim=(0, len(space) + 1), ylim=(0, None))
    style.legend(ax, beside=True)
    return ax
