"""Per-topic scores, and what can be asked of them."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import pandas as pd

from lsalab.datasets.column_names import some
from lsalab.errors import InputError, unknown
from lsalab.evaluation import comparison, formatting, score_file
from lsalab.evaluation.rouge import MEASURES
from lsalab.evaluation.scorers import PLAIN, metric_of
from lsalab.evaluation.systems import ENTRANT, METHOD, find_method
from lsalab.evaluation.workers import CUT
from lsalab.selection.method import Summarizer
from lsalab.support.output import AnyPath

_RARELY_REPORTED = ("rouge-3", "rouge-4", "rouge-lsum")


@dataclass(frozen=True, eq=False)
class Results:
    """What `evaluate` and `sweep` give. It prints as its `table`.

    Attributes
    ----------
    rows : DataFrame
        A row for each method and topic: its scores, its summary and any error.
    origin : tuple of str
        Where stored figures come from, to be shown under their tables.
    methods : dict
        The method behind each row, until the results are saved.

    Examples
    --------
    >>> results = lsalab.evaluate(["lead", "coverage"], "sample")
    >>> results.save("scores.csv")
    >>> lsalab.Results.load("scores.csv").scores("rouge-2").shape
    (6, 2)
    """

    rows: pd.DataFrame
    origin: tuple[str, ...] = ()
    methods: Mapping[str, Summarizer] = field(default_factory=dict)

    @classmethod
    def from_rows(cls, rows: Iterable[dict[str, Any]], **fields: Any) -> Self:
        frame = pd.DataFrame(list(rows))
        scores = [column for column in frame if column not in score_file.COLUMNS]
        if not scores:
            raise InputError(f"there is no summary to score: {frame['error'].iloc[0]}")
        # A user's scorer is not asked about a topic on which every method failed.
        return cls(frame[[*score_file.COLUMNS, *scores]].fillna(dict.fromkeys(scores, 0)), **fields)

    @classmethod
    def load(cls, path: AnyPath) -> Self:
        """Open what `save` wrote, in this release or an earlier one."""
        return cls.from_rows(score_file.read_rows(path))

    def save(self, path: AnyPath, *, summaries: bool = True) -> None:
        """Write a CSV file. The only file that it replaces is an earlier one of scores.

        Without `summaries` it holds no text: no summary, question or notice.
        """
        left_out = () if summaries else score_file.TEXTS
        score_file.write_rows(path, self.rows.assign(**dict.fromkeys(left_out, "")))

    def __getstate__(self) -> dict[str, Any]:
        # A user's function may not pickle, and the scores must.
        return vars(self) | {"methods": {}}

    @property
    def metrics(self) -> list[str]:
        return list(dict.fromkeys(filter(None, map(metric_of, self.rows.columns))))

    @property
    def entrants(self) -> list[str]:
        return list(self.rows.loc[self.rows["kind"] == ENTRANT, "method"].unique())

    @property
    def signature(self) -> str:
        """The scorer's settings, the limit, lsalab's version and the tables' default seed."""
        return comparison.signature(self.rows["scorer"], comparison.SEED)

    @property
    def summaries(self) -> pd.DataFrame:
        """Each summary, with the question that it answers and its notices, one a line."""
        return self.rows[["method", "topic", *score_file.TEXTS]]

    @property
    def failures(self) -> pd.DataFrame:
        return self.rows.loc[self.rows["error"] != "", ["method", "topic", "error"]]

    @property
    def notices(self) -> list[str]:
        """One line for each way of failing, which methods may share, and one for what was cut."""
        alike = defaultdict(list)
        for method, failed in self.failures.groupby("method", sort=False):
            alike[tuple(failed["topic"]), failed["error"].iloc[0]].append(str(method))
        lines = [
            f"{some(methods)} failed on {some(topics)}, scored as 0. {topics[0]}: {error}"
            for (topics, error), methods in alike.items()
        ]
        cut = self.rows.loc[self.rows["notices"].str.contains(CUT), "method"]
        if counts := [f"{n} of {name}" for name, n in cut.value_counts(sort=False).items()]:
            lines.append(f"Summaries that ran over the limit and were cut: {some(counts)}.")
        return lines

    def updates(self) -> Self:
        """Only the topics that have known documents."""
        if not self.rows["update"].any():
            raise InputError("no topic has known documents, so there is no update-only view")
        return replace(self, rows=self.rows[self.rows["update"]])

    def scores(self, metric: str | None = None, measure: str = "recall") -> pd.DataFrame:
        """Topics × methods, in ROUGE-2 unless another `metric` is named."""
        metric = metric or comparison.main_metric(self.metrics)
        if metric not in self.metrics:
            raise unknown("metric", metric, self.metrics)
        if measure not in MEASURES:
            raise unknown("measure", measure, MEASURES)
        column = f"{metric} {PLAIN if f'{metric} {PLAIN}' in self.rows else measure}"
        wide = self.rows.pivot(index="topic", columns="method", values=column)
        return wide.loc[self.rows["topic"].unique(), self.rows["method"].unique()]

    def differences(
        self, a: str, b: str, metric: str | None = None, measure: str = "recall"
    ) -> pd.DataFrame:
        """A row for each topic, from where method `a` is furthest ahead of `b` to furthest behind.

        Examples
        --------
        >>> results = lsalab.evaluate(["coverage", "lead"], "sample")
        >>> list(results.differences("coverage", "lead").columns)
        ['score_a', 'score_b', 'margin', 'query', 'summary_a', 'summary_b']
        """
        scores = self.scores(metric, measure)
        for name in (a, b):
            if name not in scores:
                raise unknown("method", name, scores.columns)
        rows = self.rows.set_index("topic")
        of_a, of_b = (rows[rows["method"] == name] for name in (a, b))
        columns = {
            "score_a": scores[a],
            "score_b": scores[b],
            "margin": scores[a] - scores[b],
            "query": of_a["query"],
            "summary_a": of_a["text"],
            "summary_b": of_b["text"],
        }
        table = pd.DataFrame(columns, index=scores.index)
        return table.sort_values("margin", ascending=False, kind="stable")

    def best(self, metric: str | None = None, measure: str = "recall") -> Summarizer:
        """The method with the highest mean in `scores`, ready to use. A tie goes to the first.

        Examples
        --------
        >>> lsalab.evaluate(["random", "coverage"], "sample").best(measure="f1").name
        'coverage'
        """
        own = self.rows[self.rows["kind"] == METHOD]
        if not (own["error"] == "").any():
            raise InputError("no method finished a topic, so none is the best")
        name = self.scores(metric, measure).mean()[own["method"].unique()].idxmax()
        if name in self.methods:
            return self.methods[name]
        settings = json.loads(own.loc[own["method"] == name, "settings"].iloc[0])
        return find_method(settings.pop("method"), **settings)

    def table(
        self,
        baseline: Any = None,
        *,
        measure: str = "recall",
        metrics: Sequence[str] | None = None,
        compare: str | None = None,
        seed: int = comparison.SEED,
    ) -> pd.DataFrame:
        """A row for each method: each metric's mean, with its 95% interval as `low` and `high`.

        Parameters
        ----------
        baseline : a row's name, or its method
            Adds wins, losses and the p of a paired test, with Holm's correction.
        measure : {"recall", "precision", "f1"}
        metrics : sequence of str, optional
        compare : str, optional
            The metric of wins, losses, p and rank. By default ROUGE-2.
        seed : int
            For the intervals and the tests.

        Examples
        --------
        >>> table = lsalab.evaluate(["lead", "oracle"], "sample").table("lead", measure="f1")
        >>> print(table.loc["oracle", "wins"], table.loc["oracle", "p"])
        6 0.03125
        """
        usual = [metric for metric in self.metrics if metric not in _RARELY_REPORTED]
        shown = [metrics] if isinstance(metrics, str) else list(metrics or usual or self.metrics)
        compare = compare or comparison.main_metric(shown)
        scores = {metric: self.scores(metric, measure) for metric in [*shown, compare]}
        table = comparison.table(self.rows, scores, shown, compare, baseline, seed)
        measured = f", {measure}" if any(f"{m} {measure}" in self.rows for m in shown) else ""
        signature = comparison.signature(self.rows["scorer"], seed)
        table.attrs["caption"] = f"{self.rows['dataset'].iloc[0]}{measured}. {signature}"
        limits = comparison.unequal_limits(self.rows)
        table.attrs["notices"] = [*limits, *self.notices, *self.origin]
        return table

    def to_markdown(self, baseline: Any = None, **options: Any) -> str:
        """The `table` with these `options`, as Markdown."""
        return formatting.to_markdown(self.table(baseline, **options))

    def to_latex(self, baseline: Any = None, *, intervals: bool = True, **options: Any) -> str:
        """The `table` with these `options`, as a `booktabs` tabular.

        Each metric's best score is in bold, and a dagger marks those that differ significantly
        from the `baseline`'s. Without `intervals` it fits a narrow column.

        Examples
        --------
        >>> latex = lsalab.evaluate(["lead", "coverage"], "sample").to_latex(intervals=False)
        >>> latex.count("textbf")
        3
        """
        table = self.table(baseline, **options)
        return formatting.to_latex(table if intervals else formatting.without_intervals(table))

    def __repr__(self) -> str:
        return formatting.to_text(self.table())

    def _repr_html_(self) -> str:
        return formatting.to_html(self.table())
