"""Per-topic scores, and the tables made from them."""

import json
import os
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from lsalab.errors import InputError, unknown
from lsalab.evaluation import formatting, score_file
from lsalab.evaluation.rouge import MEASURES
from lsalab.evaluation.significance import bootstrap_interval, holm, paired_p
from lsalab.methods.method import label

_USUAL_METRICS = ("rouge-1", "rouge-2", "rouge-su4", "rouge-l")


@dataclass(frozen=True, eq=False)
class Results:
    """`rows` has one row for each method and topic: its scores, its summary and any error."""

    rows: pd.DataFrame
    origin: tuple[str, ...] = ()

    @classmethod
    def from_rows(cls, rows: Iterable[dict[str, Any]]) -> Self:
        frame = pd.DataFrame(list(rows))
        scores = [column for column in frame if column not in score_file.COLUMNS]
        return cls(frame[[*score_file.COLUMNS, *scores]])

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        return cls.from_rows(score_file.read_rows(path))

    def save(self, path: str | os.PathLike[str], *, summaries: bool = True) -> None:
        """Write the CSV of docs/evaluation.md. Without `summaries` it holds no corpus text."""
        score_file.write_rows(path, self.rows if summaries else self.rows.assign(text=""))

    @property
    def metrics(self) -> list[str]:
        return [c.removesuffix(" recall") for c in self.rows.columns if c.endswith(" recall")]

    @property
    def signature(self) -> str:
        return "; ".join(self.rows["scorer"].unique())

    @property
    def summaries(self) -> pd.DataFrame:
        return self.rows[["method", "topic", "text"]]

    @property
    def failures(self) -> pd.DataFrame:
        return self.rows.loc[self.rows["error"] != "", ["method", "topic", "error"]]

    @property
    def notices(self) -> list[str]:
        """One line for each way of failing, which several methods may share."""
        alike = defaultdict(list)
        for method, failed in self.failures.groupby("method", sort=False):
            alike[tuple(failed["topic"]), failed["error"].iloc[0]].append(str(method))
        return [
            f"{', '.join(methods) if len(methods) <= 8 else f'{len(methods)} methods'} failed on "
            f"{', '.join(topics)}, scored as 0. {topics[0]}: {error}"
            for (topics, error), methods in alike.items()
        ]

    def only(self, methods: Mapping[str, str]) -> Self:
        """Some of the methods, as {new name: name here}."""
        by_method = dict(list(self.rows.groupby("method", sort=False)))
        chosen = [by_method[old].assign(method=new) for new, old in methods.items()]
        return replace(self, rows=pd.concat(chosen, ignore_index=True))

    def updates(self) -> Self:
        """Only the topics that have known documents."""
        if not self.rows["update"].any():
            raise InputError("no topic has known documents, so there is no update-only view")
        return replace(self, rows=self.rows[self.rows["update"]])

    def scores(self, metric: str = "rouge-2", measure: str = "recall") -> pd.DataFrame:
        """Topics × methods."""
        if metric not in self.metrics:
            raise unknown("metric", metric, self.metrics)
        if measure not in MEASURES:
            raise unknown("measure", measure, MEASURES)
        wide = self.rows.pivot(index="topic", columns="method", values=f"{metric} {measure}")
        return wide.loc[self.rows["topic"].unique(), self.rows["method"].unique()]

    def table(
        self,
        baseline: Any = None,
        *,
        measure: str = "recall",
        metrics: Sequence[str] | None = None,
        compare: str | None = None,
        seed: int = 0,
    ) -> pd.DataFrame:
        """A row for each method: each metric's mean, with its 95% interval as `low` and `high`.

        On the `compare` metric (ROUGE-2 unless named), a `baseline` adds wins, losses and a
        Holm-corrected p, and entrants add each row's rank among them.
        """
        metrics = metrics or [m for m in self.metrics if m in _USUAL_METRICS] or self.metrics
        compared = self.scores(
            compare or ("rouge-2" if "rouge-2" in metrics else metrics[0]), measure
        )
        columns: dict[str, Any] = self._varied_settings()
        for metric in metrics:
            scores = self.scores(metric, measure).to_numpy()
            low, high = bootstrap_interval(scores, seed)
            columns |= {metric: scores.mean(axis=0), f"{metric} low": low, f"{metric} high": high}
        table = pd.DataFrame(columns, index=compared.columns)
        if baseline is not None:
            table = table.join(_against(compared, baseline, seed))
        kinds = self.rows.groupby("method", sort=False)["kind"].first()
        if (kinds == "entrant").any():
            means = compared.mean()
            ahead = means[kinds == "entrant"].to_numpy() > means.to_numpy()[:, None]
            table["rank"] = pd.Series(1 + ahead.sum(axis=1), table.index, "Int64").mask(
                kinds == "topline"
            )
        table["topics"] = len(compared)
        table["failed"] = self.failures["method"].value_counts().reindex(table.index, fill_value=0)
        table.attrs["caption"] = f"{self.rows['dataset'].iloc[0]}, {measure}. {self.signature}"
        table.attrs["notices"] = [*self.notices, *self.origin]
        return table

    def _varied_settings(self) -> dict[str, list[Any]]:
        """Where the rows are one method at several settings, a column for each that varies."""
        settings = [json.loads(each) for each in self.rows.drop_duplicates("method")["settings"]]
        if any(each.keys() != settings[0].keys() for each in settings):
            return {}
        values = {name: [each[name] for each in settings] for name in settings[0]}
        varied = {
            name: found for name, found in values.items() if found.count(found[0]) < len(found)
        }
        return {} if "method" in varied or len(varied) > 3 else varied

    def to_markdown(self, baseline: Any = None, **options: Any) -> str:
        return formatting.to_markdown(self.table(baseline, **options))

    def to_latex(self, baseline: Any = None, **options: Any) -> str:
        return formatting.to_latex(self.table(baseline, **options))

    def __repr__(self) -> str:
        return formatting.to_text(self.table())

    def _repr_html_(self) -> str:
        return formatting.to_html(self.table())


def _against(scores: pd.DataFrame, baseline: Any, seed: int) -> pd.DataFrame:
    name = baseline if isinstance(baseline, str) else label(baseline)
    if name not in scores:
        raise unknown("baseline", name, scores.columns)
    differences = scores.drop(columns=name).sub(scores[name], axis=0)
    return pd.DataFrame(
        {
            "wins": (differences > 0).sum().astype("Int64"),
            "losses": (differences < 0).sum().astype("Int64"),
            "p": holm(paired_p(differences.to_numpy(), seed)) if len(scores) > 1 else np.nan,
        }
    )
