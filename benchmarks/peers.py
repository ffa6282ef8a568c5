"""What a user would otherwise run. Imports are inside, so that each can be timed as a process."""

import sys
from collections.abc import Callable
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
    vectors = TruncatedSVD(10, random_state=0).fit_transform(weights)
    scores = cosine_similarity(vectors[:-1], vectors[-1:])[:, 0]
    return [sentences[index] for index in sorted(scores.argsort()[-10:])]


def bm25s_index(texts: list[str]) -> Callable[[str], list[str]]:
    """A function from a query to the ten best sentences."""
    import bm25s
    import sentencex
    import Stemmer

    sentences = [each for text in texts for each in sentencex.segment("en", text) if each.strip()]
    options = {"stopwords": "en", "stemmer": Stemmer.Stemmer("english"), "show_progress": False}
    index = bm25s.BM25()
    index.index(bm25s.tokenize(sentences, **options), show_progress=False)

    def search(query: str) -> list[str]:
        found, _ = index.retrieve(bm25s.tokenize([query], **options), k=10, show_progress=False)
        return [sentences[at] for at in sorted(found[0])]

    return search


def bm25s_script(texts: list[str], query: str) -> list[str]:
    return bm25s_index(texts)(query)


def sentence_transformers_script(texts: list[str], query: str) -> list[str]:
    """With the model that `semantic` has built in."""
    import sentencex
    from sentence_transformers import SentenceTransformer

    sentences = [each for text in texts for each in sentencex.segment("en", text) if each.strip()]
    model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
    scores = model.encode(sentences) @ model.encode(query)
    return [sentences[at] for at in sorted(scores.argsort()[-10:])]


def pdf_texts(folder: Path) -> list[str]:
    from pypdf import PdfReader

    readers = map(PdfReader, sorted(folder.iterdir()))
    return [
        " ".join(page.extract_text() for page in each.pages).replace("\n", " ") for each in readers
    ]


def irr_by_svds(A: Any, q: float, dimensions: int) -> Any:
    """Dense residuals, as in the paper, but with `svds` for the one vector that a step needs."""
    import numpy as np
    from scipy.sparse.linalg import svds

    R, U = A.toarray(), []
    for _ in range(dimensions):
        U.append(svds(R * np.linalg.norm(R, axis=0) ** q, 1, rng=0)[0][:, 0])
        R = R - np.outer(U[-1], U[-1] @ R)
    return np.array(U).T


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


def main(peer: str, folder: str, query: str = "") -> list[str]:
    if peer == "sumy":
        return sumy_lsa([path.read_text("utf-8") for path in Path(folder).iterdir()])
    script = bm25s_script if peer == "bm25s" else sentence_transformers_script
    return script(pdf_texts(Path(folder)), query)


if __name__ == "__main__":
    print(*main(*sys.argv[1:]), sep="\n")
