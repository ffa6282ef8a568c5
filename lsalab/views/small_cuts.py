"""How much of a summary outlasts a small cut in its documents."""

import numpy as np
import pandas as pd

from lsalab.errors import InputError
from lsalab.methods.sutler import Sutler
from lsalab.registry import resolve
from lsalab.selection.method import Summarizer, label
from lsalab.support.progress import progress
from lsalab.text.topic import Topic
from lsalab.views.opening import cut_short

_TRIALS = 8


def small_cuts(topic: Topic) -> list[Topic]:
    """Copies of the topic that each lack one document's last sentence. With few documents, later
    copies lack its last two, and so on."""
    used, owners = topic.sentences.used, topic.sentences.document[topic.sentences.used]
    places = np.unique(owners)
    places = places[:: max(len(places) // _TRIALS, 1)]
    cuts = []
    for trial in range(_TRIALS):
        rounds, at = divmod(trial, len(places))
        dropped = used[owners == places[at]][-1 - rounds :]
        if rounds < len(dropped) < len(used):
            cuts.append(cut_short(topic, dropped[0]))
    return cuts


def _sentences_kept(method: Summarizer, topic: Topic, cut: Topic) -> float:
    """A pick that was itself cut does not count."""
    picks = {pick.text for pick in method(topic).sentences} & set(cut.sentences.texts)
    return (
        len(picks & {pick.text for pick in method(cut).sentences}) / len(picks) if picks else np.nan
    )


def _dimensions_kept(method: Summarizer, topic: Topic, cut: Topic) -> float:
    """The mean cosine of each dimension with the nearest after the cut."""
    if not isinstance(method, Sutler):
        return np.nan
    before, after = method.space(topic), method.space(cut)
    # The two matrices have different rows, so their terms are matched by stem.
    U, V = (
        pd.DataFrame(space.U, list(each.terms(method.stemmer).stems))
        for space, each in ((before, topic), (after, cut))
    )
    return np.abs(U.T.to_numpy() @ V.reindex(U.index, fill_value=0).to_numpy()).max(axis=1).mean()


def stability(topic: Topic, *methods: str | Summarizer) -> pd.DataFrame:
    """For each method, the mean over `small_cuts` of the share of its sentences that stay in the
    summary and, for SUTLER, of how near its dimensions stay."""
    if not (cuts := small_cuts(topic)):
        raise InputError("there are too few sentences to cut any")
    rows = [
        (label(method), _sentences_kept(method, topic, cut), _dimensions_kept(method, topic, cut))
        for cut in progress(cuts, desc="Cutting", unit="cut")
        for method in map(resolve, methods)
    ]
    table = pd.DataFrame(rows, columns=["method", "sentences kept", "cosine of dimensions"])
    return table.groupby("method", sort=False).mean().round(2)
