"""What a user would otherwise run. Imports are inside, so that each can be timed as a process."""

import sys
from pathlib import Path
from typing import Any


def sumy_lsa(texts: list[str]) -> list[str]:
    from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer
    from sumy.nlp.stemmers import Stemmer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.lsa import LsaSummarizer
    from sumy.utils import get_stop_words

    class Tokenizer:
        """sumy's own nltk tokenizers, less the Punkt model that it would have to download."""

        to_sentences = PunktSentenceTokenizer().tokenize

        def to_words(self, sentence: str) -> list[str]:
            return [word for word in NLTKWordTokenizer().tokenize(sentence) if word.isalpha()]

    summarizer = LsaSummarizer(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    document = PlaintextParser.from_string("\n\n".join(texts), Tokenizer()).document
    return [str(sentence) for sentence in summarizer(document, 10)]


def scikit_learn_script(texts: list[str], query: str) -> list[str]:
    import sentencex
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.metrics.pairwise import cosine_similarity

    sentences = [each for text in texts for each in sentencex.segment("en", text) if each.strip()]
    weights = TfidfVectorizer(stop_words="english").fit_transform([*sentences, query])
    vectors = TruncatedSVD(100, random_state=0).fit_transform(weights)
    scores = cosine_similarity(vectors[:-1], vectors[-1:])[:, 0]
    return [sentences[index] for index in sorted(scores.argsort()[-10:])]


def dense_irr(A: Any, q: float, dimensions: int, *, iterative: bool) -> Any:
    """The paper's pseudo-code, with a full SVD at each step or, if `iterative`, with `svds`."""
    import numpy as np
    from scipy.sparse.linalg import svds

    R, U = A.toarray(), []
    for _ in range(dimensions):
        rescaled = R * np.linalg.norm(R, axis=0) ** q
        left = svds(rescaled, 1, rng=0) if iterative else np.linalg.svd(rescaled, False)
        U.append(left[0][:, 0])
        R = R - np.outer(U[-1], U[-1] @ R)
    return np.array(U) @ A


def rouge_score(candidates: list[str], references: list[str]) -> list[Any]:
    """It has no SU4, so it does less than what it is compared with."""
    from rouge_score.rouge_scorer import RougeScorer

    scorer = RougeScorer(["rouge1", "rouge2"], use_stemmer=True)
    return [scorer.score_multi(references, text) for text in candidates]


def rouge_score_rs(candidates: list[str], references: list[str], *, all_cores: bool) -> list[Any]:
    from rouge_score_rs import RougeScorer

    scorer = RougeScorer(["rouge1", "rouge2"], use_stemmer=True)
    if all_cores:
        repeated = [text for text in candidates for _ in references]
        return scorer.score_batch(references * len(candidates), repeated)
    return [scorer.score_multi(references, text) for text in candidates]


if __name__ == "__main__":
    print(*sumy_lsa([path.read_text("utf-8") for path in Path(sys.argv[1]).iterdir()]), sep="\n")
