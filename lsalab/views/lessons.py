"""What the notebooks' lessons borrow from other packages, for `lsalab.views` to offer."""

# ruff: noqa: F401
from lsalab.bundled import DOCS
from lsalab.evaluation import experiments, reproduction, stored
from lsalab.evaluation.published import published
from lsalab.latent import auto_scale, readable_irr
from lsalab.matrix import content_matrix
