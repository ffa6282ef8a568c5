"""Users' files, texts and tables as `Document`s. The rest of the package uses only the names in
`__init__.pyi`; each is imported when it is first used."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
