"""The default method: relevant sentences give their word pairs weight, and selection covers as
much of that weight as fits. docs/coverage.md explains each step."""

from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from lsalab.coverage import (
    breadth,
    covering,
    features,
    fitted,
    main_point,
    readability,
    relevance,
    updates,
)
from lsalab.coverage.answers import CONFIDENCE_FEATURES, Answers, FirstPick
from lsalab.coverage.candidates import Candidates
from lsalab.coverage.concepts import find_concepts
from lsalab.coverage.context import needs
from lsalab.coverage.fitted import Columns
from lsalab.latent import Space
from lsalab.matrix import TermMatrix, content_matrix
from lsalab.selection import Filter, Strength, Summary, filters, select
from lsalab.selection.loop import Needs
from lsalab.selection.method import Method, dimensions_parameter, parameter, stemmer_parameter
from lsalab.selection.summary import Verdict, nothing_new, verdict_by_words
from lsalab.text import changes
from lsalab.text.matching import Match, match_query, scaled
from lsalab.text.query import UnusableQuery, focus, parse
from lsalab.text.topic import Topic

if TYPE_CHECKING:
    import pandas as pd

# Every sentence of a relevant document counts a little, but never so much in all as to drown
# the query in a very long one.
_FLOOR, _FLOOR_SENTENCES = 0.04, 1000
_PARAPHRASE_WEIGHT = 0.5
_UNRELATED = 0.0005
_MOST_IF_WEAK = 4
_SURELY_BROAD = 0.1  # a chance of being narrow


@dataclass(frozen=True, kw_only=True)
class Coverage(Method):
    """Generic, query-focused and update summaries, with one configuration for all three.

    A narrow question gets its likeliest answers, by a fitted model. Any other summary covers as
    many of the weightiest word pairs as fit. `lsalab methods coverage` lists the settings.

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
    # The features of each fitted decision, and their weights.
    features: ClassVar[dict[str, tuple[Any, ...]]] = {
        "answer": features.FEATURES,
        "narrow": breadth.FEATURES,
        "confidence": CONFIDENCE_FEATURES,
        "main point": main_point.FEATURES,
    }
    weights: ClassVar[dict[str, fitted.Weights]] = fitted.WEIGHTS["coverage"]

    dimensions: int = dimensions_parameter(10, "Dimensions that the query is projected on", 50)
    latent: float = parameter(0.5, "Share of relevance that comes from those dimensions", 0, 1)
    sharpening: float = parameter(1.5, "Favour close matches when few documents match", 0, 5)
    context: float = parameter(0.4, "Share of relevance that comes from neighbours", 0, 0.9)
    document_focus: float = parameter(1.0, "Power of the document's own relevance", 0, 3)
    lead_bonus: float = parameter(2.0, "Extra weight for the openings of several documents", 0, 10)
    personal_weight: float = parameter(0.4, "Weight of sentences with I, we or you", 0.01, 1)
    novelty: float = parameter(1.0, "Power of the share that is not yet known", 0, 4)
    answer_first: bool = parameter(True, "Answer a narrow question, and stop short")
    answer_bar: float = parameter(0.015, "Stop below this share of the best answer's chance", 0, 1)
    answer_words: int = parameter(
        90, "Add no candidate to an answer of this many words", 1, 1000, slider_high=250
    )
    word_weight: float = parameter(0.1, "Weight of a single word against a pair", 0, 2)
    stop_pair_weight: float = parameter(0.7, "Weight of a pair of stop words", 0, 1)
    singleton_weight: float = parameter(0.25, "Weight of a concept seen only once", 0.01, 1)
    decay: float = parameter(0.35, "What a concept is still worth once covered", 0, 1)
    length_power: float = parameter(0.8, "Power of the length that divides a gain", 0, 1.5)
    shortest: int = parameter(8, "Prefer sentences of at least this many words", 0, 30)
    max_overlap: float = parameter(
        readability.SAME_OVERLAP, "Refuse at this share of stems in one pick", 0.1, 1
    )
    max_known: float = parameter(1.0, "Refuse if one known sentence holds over this share", 0.1, 1)
    readable: bool = parameter(True, "Prefer whole sentences that stand on their own")
    stemmer: str = stemmer_parameter()

    def matrix(self, topic: Topic) -> TermMatrix:
        """√count × idf over content stems, in columns of unit length."""
        return content_matrix(topic.terms(self.stemmer))

    def space(self, topic: Topic) -> Space:
        """The main dimensions of that matrix, on which the query is projected."""
        return relevance.main_dimensions(self.matrix(topic), self.dimensions)

    def evidence(self, topic: Topic) -> "pd.DataFrame":
        """What is known for and against each sentence in use.

        Returns
        -------
        DataFrame
            A row for each sentence, by its index. For a summary, `match`, `latent` and
            `neighbours` are blended; `document`, `position`, `voice`, `speaker` and `novelty`
            multiply the blend, to give `relevance`. A factor that plays no part is 1 throughout.
            With no query, a text that states its point has `main_point` too, and its features.
            A query adds a column for each feature of an answer, and `answer`: the chance
            that this sentence is the answer, supposing that one is.
        """
        import pandas as pd

        match = self.match(topic)
        table = pd.DataFrame(self.relevance(topic, match)).drop(columns="blend")
        table = table[topic.sentences.in_use].rename_axis("sentence")
        if "main_point" in table:
            columns = self.measure("main point", main_point.Text(self.matrix(topic)))
            table = table.assign(**{name: c[topic.sentences.used] for name, c in columns.items()})
        if match:
            table = table.assign(**self.measure("answer", Candidates(match, topic.sentences.used)))
            table["answer"] = self.answers(match).chances[topic.sentences.used]
        return table

    def contributions(self, topic: Topic) -> "pd.DataFrame":
        """Each feature times its weight, for the candidate answers to the query, likeliest first.
        A row's sum is that sentence's score."""
        import pandas as pd

        if (match := self.match(topic)) is None:
            return pd.DataFrame()
        candidates = Candidates.shortlist(match)
        table = pd.DataFrame(self.measure("answer", candidates), candidates.rows)
        table *= [self.weights["answer"][name] for name in table]
        order = np.argsort(-self.answers(match).chances[candidates.rows], kind="stable")
        return table.iloc[order].rename_axis("sentence")

    def measure(self, decision: str, case: Any) -> Columns:
        """The features of one of the fitted decisions."""
        return fitted.measure(self.features[decision], case)

    def _score(self, decision: str, case: Any) -> Any:
        return fitted.weighted_sum(self.measure(decision, case), self.weights[decision])

    def match(self, topic: Topic) -> Match | None:
        """Where the query's words are; None if it has no subject to look for."""
        terms = topic.terms(self.stemmer)
        return match_query(terms) if len(focus(topic, terms)) else None

    def answers(self, match: Match) -> Answers:
        """Each sentence's chance of being the answer, by a softmax over the candidates."""
        candidates, sentences = Candidates.shortlist(match), match.terms.sentences
        scores = self._score("answer", candidates)
        if named := parse(match.terms).speakers:
            scores += np.log(relevance.speaker(sentences, named)[candidates.rows])
        chances = np.zeros(len(sentences))
        chances[candidates.rows] = fitted.softmax(scores)
        return Answers(match, chances)

    def main_points(self, topic: Topic) -> np.ndarray:
        """The root of each sentence's chance of being the main point, over its document's best."""
        sentences = topic.sentences
        scores = self._score("main point", main_point.Text(self.matrix(topic)))
        scores[~sentences.in_use] = -np.inf
        best = np.full(len(sentences.documents), -np.inf)
        np.maximum.at(best, sentences.document, scores)
        return np.exp((scores - best[sentences.document]) / 2)

    def verdict(self, topic: Topic, match: Match | None, *, is_broad: bool) -> Verdict:
        """Whether the documents are likely to answer."""
        return verdict_by_words(topic, is_broad=is_broad)

    def similarity(self, topic: Topic, match: Match) -> np.ndarray:
        """How much each sentence is on the query's subject."""
        return relevance.word_match(self.matrix(topic), match)

    def relevance(self, topic: Topic, match: Match | None) -> Columns:
        """The factors by which a sentence gives weight to its word pairs, and their product."""
        sentences = topic.sentences
        even = np.ones(len(sentences))
        found = dict.fromkeys(("match", "latent", "neighbours", "blend", "document"), even)
        floor = 0.0
        if match:
            own = relevance.sharpened(sentences, self.similarity(topic, match), self.sharpening)
            latent = relevance.latent(self.space(topic), own) if self.latent else own
            blend = scaled(own + self.latent * (latent - own))
            around = relevance.neighbours(sentences, blend)
            blend += self.context * (around - blend)
            document = relevance.document(sentences, own) ** self.document_focus
            found |= {"match": own, "latent": latent, "neighbours": around}
            found |= {"blend": blend, "document": document}
            floor = _FLOOR * min(1, _FLOOR_SENTENCES / len(sentences.used))
        named = parse(topic.terms(self.stemmer)).speakers
        factors = {
            "document": found["document"],
            "position": relevance.position(sentences, self.lead_bonus),
            "voice": relevance.voice(sentences, self.personal_weight),
            "speaker": relevance.speaker(sentences, named) if named else even,
            "novelty": even,
        }
        if len(topic.known_sentences):
            factors["novelty"] = relevance.novelty(changes.familiarity(topic), self.novelty)
        if match is None and _states_its_point(topic):
            factors |= {"position": even, "voice": even, "main_point": self.main_points(topic)}
        product = (found["blend"] + floor) * sentences.in_use
        for factor in factors.values():
            product *= factor
        return found | factors | {"relevance": product}

    def emphasis(self, topic: Topic, match: Match | None, found: Columns) -> np.ndarray:
        """What a sentence counts for in itself, where its word pairs alone would mislead."""
        sentences, emphasis = topic.sentences, found["speaker"].copy()
        if sentences.speakers:
            # Talk repeats itself idly, so a remark's own relevance and substance must count too.
            emphasis *= np.where(sentences.is_spoken, np.sqrt(found["blend"]), 1)
            emphasis *= relevance.substance(sentences)
        if len(topic.known_sentences):
            # The pairs of a paraphrase are in other new sentences too, which would lift it.
            is_paraphrase = found["novelty"] < 1 - changes.PARAPHRASE_OVERLAP
            emphasis *= np.where(is_paraphrase, _PARAPHRASE_WEIGHT, 1)
        return emphasis * np.sqrt(found.get("main_point", 1))

    def summarize(self, topic: Topic) -> Summary:
        try:
            match = self.match(topic)
        except UnusableQuery:
            if changes.removed(topic):
                return nothing_new(topic)
            raise
        found = self.answers(match) if match and self._is_one_question(topic) else None
        narrowness = fitted.logistic(self._score("narrow", found)) if found else 0
        verdict = self.verdict(topic, match, is_broad=narrowness < _SURELY_BROAD)
        most = _MOST_IF_WEAK if verdict.match == "weak" else None
        news = updates.news(topic, match, found)
        if not news.any():
            return nothing_new(topic)
        rules, preferences = self._filters(topic)
        choose = partial(
            select,
            topic,
            filters=rules + preferences,
            needs=self._needs(topic),
            most=most,
            verdict=verdict,
        )
        if found and narrowness > 0.5:
            wanted = found.among(news).likely(self.answer_bar)
            summary = choose(found.rounds(wanted, self.answer_words))
            first = FirstPick(found, summary.ranked[0].index)
            return replace(summary, confidence=fitted.logistic(self._score("confidence", first)))

        factors = self.relevance(topic, match)
        k = len(self.space(topic)) if match and self.latent else 0
        if changes.is_revision(topic):
            costs = covering.length_costs(topic, self.length_power)
            return choose(updates.by_change(topic, news, factors["blend"] / costs), dimensions=k)
        allowed = (factors["blend"] > _UNRELATED) & (factors["relevance"] > 0)
        cover = self._cover(topic, match, factors, most)
        if found:
            openings = [found.first(news & (found.chances > 0))]
        elif match:
            # In an update the news may only stand next to the query's words.
            share = own if (own := match.own * allowed).any() else match.reach * news
            openings = [cover.opening(share, preferences)]
        else:
            openings = covering.openings_of_a_document(topic, factors.get("main_point"), allowed)
        return choose(cover.rounds(allowed, *openings), dimensions=k)

    def _is_one_question(self, topic: Topic) -> bool:
        return self.answer_first and breadth.may_be_narrow(topic)

    def _filters(self, topic: Topic) -> tuple[list[Filter], list[Filter]]:
        """The rules, which never give way, and the preferences."""
        terms = topic.terms(self.stemmer)
        rules = [readability.near_duplicates(terms, self.max_overlap), readability.filler(terms)]
        preferences = (
            readability.preferences(topic.sentences, self.shortest) if self.readable else []
        )
        if len(topic.known_sentences):
            rules.append(filters.known(topic, self.max_known))
            # News that reads badly is still news.
            preferences = [replace(each, strength=Strength.MILD) for each in preferences]
        return rules, preferences

    def _needs(self, topic: Topic) -> Needs:
        is_known = None
        if len(topic.known_sentences):
            # The reader of a new version knows what its sentences refer back to.
            is_known = changes.familiarity(topic).is_known | changes.is_revision(topic)
        return lambda index: needs(topic.sentences, index, is_known) if self.readable else ()

    def _cover(
        self, topic: Topic, match: Match | None, factors: Columns, most: int | None
    ) -> covering.Cover:
        concepts = find_concepts(self.matrix(topic))
        kinds = np.array([1, self.stop_pair_weight, self.word_weight])
        kinds = np.concatenate([kinds, kinds * self.singleton_weight])
        worth = concepts.held @ factors["relevance"] * kinds.take(concepts.kinds)
        emphasis = self.emphasis(topic, match, factors)
        parts = None if match else covering.parts_of(topic)
        return covering.Cover(
            topic, concepts, worth, self.decay, self.length_power, emphasis, parts, most
        )


def _states_its_point(topic: Topic) -> bool:
    """Whether the writers' own signs of what matters count for more than what they repeat: in
    papers, and in a lone document that is no long story or transcript."""
    sentences = topic.sentences
    if len(sentences.documents) > 1:
        summed_up = np.unique(sentences.document[relevance.sums_up(sentences)])
        return 2 * len(summed_up) >= len(sentences.documents)
    is_narrative = sentences.is_talk or breadth.narration(sentences) == 1
    return not is_narrative or len(sentences.used) <= covering.ARTICLE_SENTENCES
