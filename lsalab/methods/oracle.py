"""The ceiling for extraction: a greedy summarizer that is shown the references."""

from dataclasses import dataclass, field, replace

import numpy as np

from lsalab.document import Document, Passage
from lsalab.errors import InputError
from lsalab.language.words import bigram_keys
from lsalab.matrix import count, with_values
from lsalab.selection import Offer, Offers, Summary, select
from lsalab.selection.method import Method, parameter
from lsalab.text.topic import Topic


@dataclass(frozen=True, kw_only=True)
class Oracle(Method):
    """Takes the sentence that adds most reference bigrams for its length. `evaluate` hands it
    each topic's `references`.

    Examples
    --------
    >>> topic = lsalab.read_topic(text="Rain fell. The road was shut.", sentences=1)
    >>> Oracle(references=("A road was shut by rain.",))(topic).text
    'The road was shut.'
    """

    name = "oracle"

    references: tuple[str, ...] = field(default=(), repr=False)
    length_power: float = parameter(0.8, "Power of the length that divides a gain", 0, 1)

    def summarize(self, topic: Topic) -> Summary:
        if not self.references:
            raise InputError("oracle needs reference summaries; run it through evaluate")
        # Read as known documents, the references share the topic's vocabulary.
        shown = tuple(
            Document.from_passages([Passage(" ".join(text.split()))], str(at))
            for at, text in enumerate(self.references)
        )
        terms = replace(topic, known=shown).terms()
        size, n = len(terms.stems), len(terms.body)
        wanted, held = bigram_keys(terms.known, size), bigram_keys(terms.body, size)
        keys, key_of = np.unique(wanted[wanted >= 0], return_inverse=True)
        writers = terms.known_sentences.document[terms.known.owners[wanted >= 0]]
        unmatched = count(key_of, writers, (len(keys), len(shown))).toarray()
        useful = np.isin(held, keys)
        C = count(np.searchsorted(keys, held[useful]), terms.body.owners[useful], (len(keys), n))

        def offers(unmatched: np.ndarray) -> Offers:
            costs = topic.budget.costs(terms.sentences.lengths) ** self.length_power
            while True:
                hits = np.minimum(C.data[:, None], unmatched[C.indices]).sum(axis=1)
                gains = with_values(C, hits).sum(axis=0)
                pick = yield Offer(gains / costs, "most reference bigrams for its length")
                unmatched = np.maximum(unmatched - C[:, [pick]].toarray(), 0)

        return select(topic, offers(unmatched))
