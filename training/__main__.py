import json
import warnings

import lsalab
from lsalab.coverage import fitted
from training.decisions import fit_weights

warnings.simplefilter("ignore", lsalab.Notice)
weights = {kind.name: fit_weights(kind) for kind in (lsalab.Coverage, lsalab.Semantic)}
fitted.PATH.write_text(json.dumps(weights, indent=2) + "\n", "utf-8")
