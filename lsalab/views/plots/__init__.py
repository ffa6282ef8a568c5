"""Every plot is a function that takes an optional matplotlib `ax`, and returns it.

Dimensions are numbered from 1 and sentences from 0, here and in every table.
"""

# ruff: noqa: F401
from lsalab.views.plots.dimensions import heat_map, loadings, picks, sentence_map
from lsalab.views.plots.factors import contributions, evidence
from lsalab.views.plots.irr import irr_figure, stopping_rules
from lsalab.views.plots.preparation import (
    dampeners,
    entropy_weights,
    matrix_picture,
    pipeline,
    sentence_statistics,
)
from lsalab.views.plots.scores import changes, curve, grid, intervals
from lsalab.views.plots.spectrum import (
    cumulative,
    rank_rules,
    reconstruction_error,
    singular_values,
)
from lsalab.views.plots.style import panels
from lsalab.views.plots.terms_and_themes import term_map, theme_counts, theme_shares, theme_sizes
from lsalab.views.plots.updates import deflation, novelty, topic_similarity
