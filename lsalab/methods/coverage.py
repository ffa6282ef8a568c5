"""The default method: relevant sentences give their word pairs weight, and selection covers as
much of that weight as fits. docs/coverage.md explains each step."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from lsalab.latent import Space
from lsalab.matching import Match, match_query
from lsalab.matrix import TermMatrix, content_matrix
from lsalab.methods import answers, evidence, narrowness
from lsalab.methods.concepts import find_concepts
from lsalab.methods.method import Method, dimensions_parameter, parameter, stemmer_parameter
from lsalab.methods.rounds import Cover, answer_rounds, length_costs
from lsalab.selection import Filter, Offer, Offers, Strength, Summary, filters, readability, select
from lsalab.selection.loop import best_first
from lsalab.selection.summary import nothing_new
from lsalab.text import changes
from lsalab.text.query import focus, parse
from lsalab.text.topic import Topic

if TYPE_CHECKING:
    import pandas as pd

Evidence = dict[str, np.ndarray]

# Every sentence of a relevant document counts a little, but never so much in all as to drown
# the query in a very long one.
_FLOOR, _FLOOR_SENTENCES = 0.04, 1000
_RETELLING_WEIGHT = 0.5
_UNRELATED = 0.0005
_PARTS, _PAPER_SENTENCES = 8, 600
# How far below the best match the first pick may be, for the sake of reading well.
_SLACK, _SLACK_AMONG_FEW, _FEW_MATCHES, _AS_GOOD = 0.4, 0.75, 20, 0.8


@dataclass(frozen=True, kw_only=True)
class Coverage(Method):
    """Generic, query-focused and update summaries, with one configuration for all three.

    A narrow question gets its answer first, and only what bears on it. Any other summary covers
    as many of the weightiest word pairs as fit. `lsalab methods coverage` lists the settings.

    Examples
    --------
    >>> notes = ["The boiler burst on Monday.", "The fair is in August."]
    >>> topic = lsalab.read_topic(text=notes, query="What happened to the boiler?")
    >>> Coverage()(topic).text
    'The boiler burst on Monday.'
    >>> Coverage().evidence(topic)["match"].tolist()
    [1.0, 0.0]
    """

    name = "coverage"

    dimensions: int = dimensions_parameter(10, "Dimensions that the query is projected on", 50)
    latent: float = parameter(0.5, "Share of relevance that comes from those dimensions", 0, 1)
    sharpening: float = parameter(1.5, "Favour close matches when few documents match", 0, 5)
    context: float = parameter(0.4, "Share of relevance that comes from neighbours", 0, 0.9)
    document_focus: float = parameter(1.0, "Power of the document's own relevance", 0, 3)
    lead_bonus: float = parameter(2.0, "Extra weight for openings, abstracts, conclusions", 0, 10)
    personal_weight: float = parameter(0.4, "Weight of sentences with I, we or you", 0.01, 1)
    novelty: float = parameter(1.0, "Power of the share that is not yet known", 0, 4)
    answer_first: bool = parameter(True, "Answer a narrow question, and stop short")
    answer_bar: float = parameter(0.3, "Stop below this share of the best answer's score", 0, 1)
    word_weight: float = parameter(0.1, "Weight of a single word against a pair", 0, 2)
    stop_pair_weight: float = parameter(0.7, "Weight of a pair of stop words", 0, 1)
    singleton_weight: float = parameter(0.25, "Weight of a concept seen only once", 0.01, 1)
    decay: float = parameter(0.35, "What a concept is still worth once covered", 0, 1)
    length_power: float = parameter(0.8, "Power of the length that divides a gain", 0, 1.5)
    shortest: int = parameter(8, "Prefer sentences of at least this many words", 0, 30)
    max_overlap: float = parameter(0.75, "Refuse at this share of stems in one pick", 0.1, 1)
    max_known: float = parameter(1.0, "Refuse if one known sentence holds over this share", 0.1, 1)
    readable: bool = parameter(True, "Prefer whole sentences that stand on their own")
    stemmer: str = stemmer_parameter()

    def matrix(self, topic: Topic) -> TermMatrix:
        """√count × idf over content stems, in columns of unit length."""
        return content_matrix(topic.terms(self.stemmer))

    def space(self, topic: Topic) -> Space:
        """The main dimensions of that matrix, on which the query is projected."""
        return evidence.main_dimensions(self.matrix(topic), self.dimensions)

    def evidence(self, topic: Topic) -> "pd.DataFrame":
        """What is known for and against each sentence in use.

        Returns
        -------
        DataFrame
            A row for each sentence, by its index, and a column for each factor. `match`,
            `latent` and `neighbours` are blended; `document`, `position`, `voice`, `speaker`
            and `novelty` multiply the blend, to give `relevance`. A factor that plays no part
            is 1 throughout. A narrow question also has `answer`, by which its picks are ranked.
        """
        import pandas as pd

        match = self._match(topic)
        found = self._evidence(topic, match)
        if match and self._is_narrow(topic, match):
            found["answer"] = self._answers(topic, match)
        del found["blend"]
        return pd.DataFrame(found).rename_axis("sentence")[topic.sentences.in_use]

    def _match(self, topic: Topic) -> Match | None:
        terms = topic.terms(self.stemmer)
        return match_query(terms) if len(focus(topic, terms)) else None

    def _word_match(self, topic: Topic, match: Match) -> np.ndarray:
        return evidence.word_match(self.matrix(topic), match)

    def _evidence(self, topic: Topic, match: Match | None) -> Evidence:
        sentences = topic.sentences
        even = np.ones(len(sentences))
        found = dict.fromkeys(("match", "latent", "neighbours", "blend", "document"), even)
        floor = 0.0
        if match:
            own = evidence.sharpened(sentences, self._word_match(topic, match), self.sharpening)
            latent = evidence.latent(self.space(topic), own) if self.latent else own
            blend = evidence.scaled(own + self.latent * (latent - own))
            around = evidence.neighbours(sentences, blend)
            blend += self.context * (around - blend)
            document = evidence.document(sentences, own) ** self.document_focus
            found |= {"match": own, "latent": latent, "neighbours": around}
            found |= {"blend": blend, "document": document}
            floor = _FLOOR * min(1, _FLOOR_SENTENCES / len(sentences.used))
        factors = {
            "document": found["document"],
            "position": evidence.position(sentences, self.lead_bonus, match is not None),
            "voice": evidence.voice(sentences, self.personal_weight, _by_structure(topic, match)),
            **self._wanted(topic),
        }
        relevance = (found["blend"] + floor) * sentences.in_use
        for factor in factors.values():
            relevance *= factor
        return found | factors | {"relevance": relevance}

    def _wanted(self, topic: Topic) -> Evidence:
        """The factors that hold for an answer too."""
        named = parse(topic.terms(self.stemmer)).speakers
        found = dict.fromkeys(("speaker", "novelty"), np.ones(len(topic.sentences)))
        if named:
            found["speaker"] = evidence.speaker(topic.sentences, named)
        if len(topic.known_sentences):
            found["novelty"] = evidence.novelty(changes.familiarity(topic), self.novelty)
        return found

    def _is_narrow(self, topic: Topic, match: Match) -> bool:
        return self.answer_first and narrowness.is_narrow(topic, match)

    def _answer_scores(self, match: Match) -> np.ndarray:
        return answers.answer_scores(match)

    def _answers(self, topic: Topic, match: Match) -> np.ndarray:
        wanted = self._wanted(topic)
        scores = self._answer_scores(match) * wanted["speaker"] * (wanted["novelty"] > 0)
        return evidence.scaled(scores)

    def summarize(self, topic: Topic) -> Summary:
        sentences, terms, match = topic.sentences, topic.terms(self.stemmer), self._match(topic)
        preferences = readability.preferences(sentences, self.shortest) if self.readable else []
        rules = [readability.near_duplicates(terms, self.max_overlap), readability.filler(terms)]
        if len(topic.known_sentences):
            is_new = ~changes.familiarity(topic).is_known
            if not (is_new if match is None else is_new & (match.with_context > 0)).any():
                return nothing_new(topic)
            rules.append(filters.known(topic, self.max_known))
            # News that reads badly is still news.
            preferences = [replace(each, strength=Strength.MILD) for each in preferences]

        answering = None
        if match and self._is_narrow(topic, match):
            answering = answer_rounds(
                topic, self._answers(topic, match), self.answer_bar, match.is_weak
            )
            if narrowness.is_settled(match):
                return select(topic, answering, filters=[*rules, *preferences])

        found = self._evidence(topic, match)
        allowed = (found["blend"] > _UNRELATED) & (found["relevance"] > 0)
        offers: Offer | Offers
        if answering:
            offers = self._cover(topic, match, found).after(answering, allowed)
        elif changes.is_revision(topic):
            gains = changes.amount_changed(topic) * found["blend"] * found["speaker"]
            gains = np.where(allowed, gains / length_costs(topic, self.length_power), -np.inf)
            offers = Offer(gains, "most changed for its length", tolerates=Strength.MILD)
        else:
            opening = _opening(topic, _share(match, allowed), preferences) if match else None
            offers = self._cover(topic, match, found).rounds(allowed, opening)
        k = len(self.space(topic)) if match and self.latent else 0
        return select(topic, offers, filters=[*rules, *preferences], dimensions=k)

    def _cover(self, topic: Topic, match: Match | None, found: Evidence) -> Cover:
        sentences, concepts = topic.sentences, find_concepts(self.matrix(topic))
        kinds = np.array([1, self.stop_pair_weight, self.word_weight])
        kinds = np.concatenate([kinds, kinds * self.singleton_weight])
        worth = concepts.held @ found["relevance"] * kinds.take(concepts.kinds)
        emphasis, parts = found["speaker"].copy(), None if match else _parts(topic)
        if sentences.speakers:
            # Talk repeats itself idly, so a remark's own relevance and substance must count too.
            emphasis *= np.where(sentences.is_spoken, np.sqrt(found["blend"]), 1)
            emphasis *= evidence.substance(sentences)
        if len(topic.known_sentences):
            # The pairs of a retelling are in other new sentences too, which would lift it.
            emphasis *= np.where(found["novelty"] < 1 - changes.RETOLD, _RETELLING_WEIGHT, 1)
        if _by_structure(topic, match):
            emphasis *= np.sqrt(found["position"] * found["voice"])
        return Cover(topic, concepts, worth, self.decay, self.length_power, emphasis, parts)


def _by_structure(topic: Topic, match: Match | None) -> bool:
    """Whether the writers' own signs of what matters count for more than what they repeat."""
    sentences = topic.sentences
    if match is not None:
        return False
    summed_up = np.unique(sentences.document[evidence.sums_up(sentences)])
    return len(sentences.documents) == 1 or 2 * len(summed_up) >= len(sentences.documents)


def _parts(topic: Topic) -> np.ndarray | None:
    """A long document with sections is taken one part after another. A paper sums itself up."""
    sentences = topic.sentences
    if len(sentences.documents) > 1 or not evidence.has_sections(sentences):
        return None
    short = _PAPER_SENTENCES if evidence.sums_up(sentences).any() else evidence.ARTICLE_SENTENCES
    n = len(sentences.used)
    return sentences.positions * _PARTS // n if n > short else None


def _share(match: Match, allowed: np.ndarray) -> np.ndarray:
    """In an update the news may only stand next to the query's words."""
    return share if (share := match.own * allowed).any() else match.with_context * allowed


def _opening(topic: Topic, share: np.ndarray, preferences: list[Filter]) -> np.ndarray:
    """The sentences from which a broad query's first is taken: those that hold most of it.

    The bar is set by the best one that reads well, unless that holds much less than the best of
    all. Where few sentences match, one of them is the answer, however it reads.
    """
    fitting = (share > 0) & (topic.budget.costs(topic.sentences.lengths) <= topic.budget.size)
    if not fitting.any():
        return share > 0
    best = share[fitting].max()
    slack = _SLACK_AMONG_FEW if np.count_nonzero(share) <= _FEW_MATCHES else _SLACK
    for index in best_first(share, fitting & (share >= slack * best)):
        if not any(preference.refuses(index, {}) for preference in preferences):
            return share >= _AS_GOOD * share[index]
    return share >= _AS_GOOD * best
