"""The rows of a table: methods to run, and summaries that others have already made."""

import dataclasses
import itertools
import json
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from lsalab.datasets import Dataset
from lsalab.datasets.outputs import read_outputs
from lsalab.errors import InputError
from lsalab.methods.baselines import Lead
from lsalab.registry import METHODS, resolve
from lsalab.selection.method import Summarizer, label, method_name, parameters
from lsalab.text.budget import Budget
from lsalab.text.topic import Topic

METHOD, OUTPUTS, ENTRANT, TOPLINE = "method", "outputs", "entrant", "topline"

_PATH_LIKE = re.compile(r"(?:\.\w+|[/\\][^\s/\\]*)\Z")
_LEAD_N = re.compile(r"lead-?([1-9]\d{0,3})", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class LeadN(Lead):
    """Lead-3 and its like: `lead` under its own limit in sentences, whatever the dataset's."""

    own_budget: Budget

    @property
    def name(self) -> str:  # type: ignore[override]
        return f"lead-{self.own_budget.size}"

    def __call__(self, topic: Topic) -> Any:
        limited = dataclasses.replace(topic, words=None, max_sentences=self.own_budget.size)
        return super().__call__(limited)


def budget_of(method: Summarizer, topic: Topic) -> Budget:
    return method.own_budget if isinstance(method, LeadN) else topic.budget


def find_method(method: Any, /, **settings: Any) -> Summarizer:
    """As `resolve`, which does not know lead-3."""
    if isinstance(method, str) and (named := _LEAD_N.fullmatch(method)):
        method = LeadN(own_budget=Budget(int(named[1]), "sentences"))
    return resolve(method, **settings)


def is_built_in(method: Summarizer) -> bool:
    """Whether lsalab's source and the method's settings decide all that it does."""
    if not type(method).__module__.startswith("lsalab.") or not dataclasses.is_dataclass(method):
        return False
    values = (getattr(method, field.name) for field in dataclasses.fields(method))
    return all(isinstance(v, int | float | str | tuple | Budget | None) for v in values)


class System(NamedTuple):
    """Either a `method`, or `texts` by topic id."""

    kind: str
    method: Summarizer | None = None
    texts: Mapping[str, str] = {}

    @property
    def settings(self) -> str:
        if self.method is None:
            return "{}"
        values = {name: getattr(self.method, name) for name in parameters(self.method)}
        return json.dumps({"method": method_name(self.method), **values}, default=str)


def gather(given: Any, dataset: Dataset, entrants: bool) -> dict[str, System]:
    """Each row by its name, from the `methods` of `evaluate`."""
    systems: dict[str, System] = {}
    if isinstance(given, Mapping) and not _is_by_topic(given, dataset):
        systems = {str(name): _system(each, dataset)[1] for name, each in given.items()}
    else:
        single = isinstance(given, str | Mapping) or not isinstance(given, Iterable)
        for name, system in (_system(each, dataset) for each in ([given] if single else given)):
            # Two lambdas, say, have one name and need two rows.
            names = itertools.chain([name], (f"{name} #{n}" for n in itertools.count(2)))
            systems[next(n for n in names if systems.get(n, system) == system)] = system
    if entrants and not dataset.entrants:
        raise InputError(f"{dataset.name} has no entrants' summaries")
    for name, texts in dataset.entrants.items() if entrants else ():
        if name in systems:
            raise InputError(f"{name!r} names both a method and an entrant")
        systems[name] = System(TOPLINE if name in dataset.toplines else ENTRANT, texts=texts)
    if not systems:
        raise InputError("there is no method to evaluate")
    return systems


def _is_by_topic(given: Mapping[Any, Any], dataset: Dataset) -> bool:
    """Whether a dict is one system's summaries, and not rows by their names."""
    texts = all(isinstance(each, str) and each not in METHODS for each in given.values())
    return texts and any(str(name) in dataset.references for name in given)


def _names_a_method(name: str) -> bool:
    """A name that is neither a method nor like a path is taken for a mistyped method."""
    like_a_path = _PATH_LIKE.search(name) or os.path.lexists(name)
    return name in METHODS or bool(_LEAD_N.fullmatch(name)) or not like_a_path


def _system(given: Any, dataset: Dataset) -> tuple[str, System]:
    if callable(given) or (isinstance(given, str) and _names_a_method(given)):
        method = find_method(given)
        return label(method), System(METHOD, method)
    if isinstance(given, str | os.PathLike):
        path = Path(given).expanduser()
        return path.stem, System(OUTPUTS, texts=read_outputs(path, dataset))
    return OUTPUTS, System(OUTPUTS, texts=read_outputs(given, dataset))
