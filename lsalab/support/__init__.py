"""Plumbing that the other packages share."""

import lazy_loader

# `lsalab.cache` is looked up here, perhaps before anything has imported it.
__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, ["cache"])
