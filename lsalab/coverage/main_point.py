"""What speaks for a sentence as its document's main point. Each function is one feature, with a
weight in weights.json and a column in `Coverage.evidence`. Those that read words know English."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lsalab.coverage.relevance import in_section, sums_up
from lsalab.language import english
from lsalab.matrix import TermMatrix
from lsalab.text.matching import scaled
from lsalab.text.sentences import Sentences
from lsalab.text.terms import stem_text

_KEY_TERMS = 10

_OF_ITSELF = re.compile(
    rf"(?i)^(?:in )?(?:this|these|the present) (?:\w+ ){{0,2}}(?:{'|'.join(english.DOCUMENTS)})\b"
)
_COURTESIES = english.word_set("thank thanks grateful acknowledge copyright disclaims endorsement")
_DEFINES = re.compile(r"^(?:\S+ ){1,5}(?:is|are) (?:an?|the) ")
_PURPOSE = english.word_set("""
    purpose aim aims goal goals objective objectives intended seek seeks propose proposes proposed
    proposal introduce introduces present presents announce announces announced defines describes
    establishes outlines explains provides
""")
_CONCLUSION = re.compile(r"(?i).*conclu")
_FRONT_MATTER = re.compile(
    r"(?i).*\b(?:acknowledg|disclaimer|authority|copyright|licen[cs]e|contact|cite|citation|patent"
    r"|trademark|funding|author|availab|comments|attend|agenda|contents|revision|history|address"
    r"|keywords)"
)


@dataclass(frozen=True, eq=False)
class Text:
    """The case that these features measure. Each gives one number a sentence."""

    matrix: TermMatrix

    @property
    def sentences(self) -> Sentences:
        return self.matrix.sentences

    @cached_property
    def title_share(self) -> np.ndarray:
        sentences, counts = self.sentences, self.matrix.counts
        if len(sentences.documents) > 1:
            return np.zeros(len(sentences))
        headings = (sentences.texts[at] for at in np.flatnonzero(sentences.is_heading)[:1])
        title = sentences.documents[0].title or next(headings, "")
        wanted = stem_text(title, sentences.language, self.matrix.terms.stemmer)
        numbers, is_wanted = self.matrix.terms.body.numbers, np.zeros(counts.shape[0])
        is_wanted[[numbers[stem] for stem in wanted if stem in numbers]] = 1
        return counts.sign().T @ is_wanted / max(len(wanted), 1)

    def matching(self, pattern: re.Pattern[str], among: np.ndarray) -> np.ndarray:
        """1 for each sentence with the `pattern`. Only those `among` which it can be are read."""
        found, texts = np.zeros(len(self.sentences)), self.sentences.texts
        found[[at for at in among.nonzero()[0].tolist() if pattern.search(texts[at])]] = 1
        return found


def earliness(text: Text) -> np.ndarray:
    """Writers put their point first."""
    return -np.log1p(text.sentences.positions) / 3


def towards_the_end(text: Text) -> np.ndarray:
    """And they come back to it."""
    sentences = text.sentences
    return sentences.positions / np.maximum(sentences.document_sizes[sentences.document], 1)


def in_a_summing_up(text: Text) -> np.ndarray:
    """It is in an abstract, a summary or a conclusion."""
    return sums_up(text.sentences) * 1.0


def in_a_conclusion(text: Text) -> np.ndarray:
    """Which makes up for coming late, above all at its start."""
    is_in = in_section(text.sentences, _CONCLUSION)
    so_far = np.cumsum(is_in)
    since_its_start = so_far - np.maximum.accumulate(so_far * ~is_in)
    return is_in / np.sqrt(np.maximum(since_its_start, 1))


def in_front_matter(text: Text) -> np.ndarray:
    """It is under a heading such as "Disclaimer" or "How to cite", or it gives thanks."""
    return np.sign(
        in_section(text.sentences, _FRONT_MATTER) + text.sentences.tokens.count(_COURTESIES)
    )


def likeness_to_title(text: Text) -> np.ndarray:
    """The share of the title's words that it has."""
    return text.title_share


def defines_the_subject(text: Text) -> np.ndarray:
    """It has a word of the title, and the form "X is a…"."""
    return text.matching(_DEFINES, text.title_share)


def centrality(text: Text) -> np.ndarray:
    """Its cosine with the sum of all the sentences, which is close to the first dimension."""
    A = text.matrix.weights
    return scaled(A.T @ (A @ np.ones(A.shape[1])))


def key_terms(text: Text) -> np.ndarray:
    """How many of the commonest terms it has (Luhn, 1958)."""
    counts = text.matrix.counts
    holders = np.bincount(counts.indices, minlength=counts.shape[0])
    is_key = np.zeros(len(holders))
    is_key[np.argsort(-holders, kind="stable")[:_KEY_TERMS]] = 1
    return np.log1p(counts.sign().T @ is_key)


def speaks_of_itself(text: Text) -> np.ndarray:
    """It opens with "This report" or the like."""
    return text.matching(_OF_ITSELF, text.sentences.tokens.count(("this", "these", "present")))


def states_a_purpose(text: Text) -> np.ndarray:
    """It has a word such as "aim" or "proposes" (Edmundson's cue words, 1969)."""
    return np.sign(text.sentences.tokens.count(_PURPOSE))


def authors_speak(text: Text) -> np.ndarray:
    """It has "we"."""
    return np.sign(text.sentences.tokens.count(("we",)))


def shortness(text: Text) -> np.ndarray:
    """A few words cannot state it."""
    return 4 / np.maximum(text.sentences.lengths, 4)


FEATURES = (
    earliness,
    towards_the_end,
    in_a_summing_up,
    in_a_conclusion,
    in_front_matter,
    likeness_to_title,
    defines_the_subject,
    centrality,
    key_terms,
    speaks_of_itself,
    states_a_purpose,
    authors_speak,
    shortness,
)
