"""From a sparse matrix to a `Space`. Arrays only: nothing here knows of text."""

from lsalab.latent.irr import ResidualRescaling, auto_scale, irr
from lsalab.latent.space import Space
from lsalab.latent.svd import svd

__all__ = ["ResidualRescaling", "Space", "auto_scale", "irr", "svd"]
