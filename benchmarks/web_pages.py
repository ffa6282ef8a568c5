"""Reading saved news pages, against trafilatura's default."""

import gzip
import statistics
import time
from collections.abc import Callable

from lsalab.datasets.locations import data_home
from lsalab.readers.markup import read_html
from lsalab.text.segment import sentence_spans

_ROUNDS = 3


def saved_pages() -> list[str]:
    """The pages of Scrapinghub's article-extraction-benchmark, in `$LSALAB_DATA/pages/html`."""
    folder = data_home() / "pages" / "html"
    files = sorted(folder.glob("*.html.gz"))
    return [gzip.decompress(file.read_bytes()).decode(errors="replace") for file in files]


def _to_sentences(page: str) -> object:
    document = read_html(page)
    return list(sentence_spans(document.text, "en", document.blocks))


def seconds_a_page(pages: list[str]) -> tuple[float, float]:
    """CPU time for lsalab, from HTML to sentences, and for `trafilatura.extract`, in turns."""
    import trafilatura

    def mean_time(read: Callable[[str], object]) -> float:
        started = time.process_time()
        for page in pages:
            read(page)
        return (time.process_time() - started) / len(pages)

    rounds = [(mean_time(_to_sentences), mean_time(trafilatura.extract)) for _ in range(_ROUNDS)]
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    return ours, theirs
