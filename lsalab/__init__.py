"""Summarization by latent semantic analysis. Each name is imported when it is first used."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lsalab.api import read_topic, summarize
    from lsalab.datasets import Dataset, load
    from lsalab.errors import InputError, Notice
    from lsalab.evaluation.results import Results
    from lsalab.evaluation.rouge import Rouge
    from lsalab.evaluation.run import evaluate, sweep
    from lsalab.evaluation.scoring import rouge
    from lsalab.methods import (
        Cosine,
        Coverage,
        GongLiu,
        Lead,
        LexRank,
        Oracle,
        QueryLSI,
        Random,
        Sutler,
        Sutler51,
        VectorLength,
    )
    from lsalab.methods.method import Method, parameter
    from lsalab.selection import Summary, select
    from lsalab.text.document import Document
    from lsalab.text.topic import Topic
    from lsalab.views.explorer import explore

_HOMES = {
    "api": "read_topic summarize",
    "datasets": "Dataset load",
    "errors": "InputError Notice",
    "evaluation.results": "Results",
    "evaluation.rouge": "Rouge",
    "evaluation.run": "evaluate sweep",
    "evaluation.scoring": "rouge",
    "methods": "Cosine Coverage GongLiu Lead LexRank Oracle QueryLSI Random "
    "Sutler Sutler51 VectorLength",
    "methods.method": "Method parameter",
    "selection": "Summary select",
    "text.document": "Document",
    "text.topic": "Topic",
    "views.explorer": "explore",
}
_MODULES = {name: module for module, names in _HOMES.items() for name in names.split()}

__version__ = "0.1.0"
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'lsalab' has no attribute {name!r}")
    return getattr(importlib.import_module(f"lsalab.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
