"""Singular values, and what keeping k of them means."""

import numpy as np
from matplotlib.axes import Axes

from lsalab.latent import Space
from lsalab.latent.rank import by_energy, by_fraction, by_mass, cumulative_share
from lsalab.views.plots import style


def _numbers(space: Space) -> np.ndarray:
    return np.arange(1, len(space) + 1)


def singular_values(
    space: Space, k: int | None = None, title: str = "Spectrum", ax: Axes | None = None
) -> Axes:
    ax = style.start(ax, title, "topic", "singular value σ")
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
        name += f": {values[k - 1]:.0%}"
    ax.plot(np.arange(1, len(values) + 1), values, dashes, color=colour, label=name)
    ax.set_ylim(0, 1.03)


def cumulative(space: Space, k: int | None = None, ax: Axes | None = None) -> Axes:
    ax = style.start(ax, "What k topics hold", "k", "share of the total")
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
    space: Space, fraction: float = 0.6, mass: float = 0.85, ax: Axes | None = None
) -> Axes:
    """Where each rule cuts the whole spectrum."""
    ax = style.start(ax, "Three rules for k", "topic", "singular value σ", width=8)
    ax.plot(_numbers(space), space.S, color=style.INK)
    rules = (
        (f"{mass:.0%} of the energy", by_energy(space, mass), style.ORANGE, "--"),
        (f"{mass:.0%} of the mass", by_mass(space, mass), style.BLUE, "-"),
        (f"{fraction:g} × d", by_fraction(space, fraction), style.GREEN, ":"),
    )
    for name, k, colour, dashes in rules:
        ax.axvline(k, color=colour, linestyle=dashes, linewidth=2, label=f"{name}: k = {k}")
    ax.set(xlim=(0, min(space.A.shape) + 1), ylim=(0, None))
    style.legend(ax, beside=True)
    return ax
