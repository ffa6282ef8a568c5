"""From a sparse matrix to a `Space`. Arrays only: nothing here knows of text."""

from lsalab.latent.rescaling import ResidualRescaling, auto_scale, irr, readable_irr
from lsalab.latent.singular import svd
from lsalab.latent.space import Space

__all__ = ["ResidualRescaling", "Space", "auto_scale", "irr", "readable_irr", "svd"]
