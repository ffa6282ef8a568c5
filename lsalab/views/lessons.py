"""What the notebooks' lessons borrow from other packages, for `lsalab.views` to offer."""

from lsalab.bundled import DOCS
from lsalab.evaluation import experiments, reproduction, stored
from lsalab.evaluation.published import published
from lsalab.latent import auto_scale, readable_irr
from lsalab.matrix import content_matrix

__all__ = [
    "DOCS",
    "auto_scale",
    "content_matrix",
    "experiments",
    "published",
    "readable_irr",
    "reproduction",
    "stored",
]
