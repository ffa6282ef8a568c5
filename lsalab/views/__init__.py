"""Plots, widgets, HTML and terminal output. Views show what other packages compute.

`__init__.pyi` lists the names; each is imported when it is first used. The function `live` is
`lsalab.live`, since here that name is its module's.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
