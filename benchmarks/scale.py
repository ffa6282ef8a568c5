"""Large inputs, and inputs past each limit, through the command line."""

import io
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

import pypdfium2

from benchmarks import inputs
from benchmarks.inputs import QUERY
from benchmarks.timing import Row, process, shown
from lsalab import Topic
from lsalab.support import limits

_MEMORY_CAP = 4 * 2**30


def large_inputs() -> Iterator[Row]:
    # The corpus has slightly fewer sentences than lines.
    for lines, methods in (
        (102_500, ("coverage", "sutler", "vector-length", "gong-liu")),
        (1_025_000, ("coverage",)),
    ):
        documents = inputs.news(lines)
        sentences = Topic(documents).sentences
        size = {
            "sentences": f"{len(sentences):,}",
            "distinct words": f"{len(sentences.tokens.words):,}",
        }
        with tempfile.TemporaryDirectory() as scratch:
            folder = inputs.write_folder(documents, Path(scratch, "news"))
            for method in methods:
                query = [] if method == "gong-liu" else ["--query", QUERY]
                usage = process(
                    "-m",
                    "lsalab",
                    "summarize",
                    folder,
                    "--method",
                    method,
                    *query,
                    runs=1 if method == "sutler" else 3,
                )
                yield {
                    "method": method,
                    **size,
                    "time": shown(usage.seconds),
                    "memory": f"{usage.megabytes:,.0f} MB",
                }


def _docx_bomb() -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", bytes(10 * limits.UNPACKED_BYTES))
    return file.getvalue()


def _many_pages() -> bytes:
    pdf, file = pypdfium2.PdfDocument.new(), io.BytesIO()
    for _ in range(limits.PDF_PAGES + 1):
        pdf.new_page(100, 100).close()
    pdf.save(file)
    return file.getvalue()


def _past_limits() -> Iterator[tuple[str, str, bytes, str]]:
    """The limit, a file's name and content, and more options."""
    sentence = "The café by the river was shut after the flood of the spring. ".encode()

    def filled(size: int) -> bytes:
        return sentence * (size // (len(sentence) - 1) + 1)

    yield "file size", "a.txt", filled(limits.FILE_BYTES), ""
    yield "characters, on one line", "a.txt", filled(limits.CHARACTERS), ""
    yield "end marks and line breaks", "a.txt", b"Go. " * (limits.BREAKS + 1), ""
    yield "HTML", "a.html", filled(limits.MARKUP_CHARACTERS), ""
    yield "unclosed tags", "a.html", b"<div>" * 1_000_000, ""
    yield "Markdown", "a.md", filled(limits.MARKDOWN_CHARACTERS), ""
    yield "table lines", "a.csv", b"text\n" + b"Go on.\n" * limits.TABLE_LINES, ""
    yield "DOCX, unpacked", "a.docx", _docx_bomb(), ""
    yield "PDF pages", "a.pdf", _many_pages(), ""
    yield "query", "a.txt", sentence, "--query=" + "x" * (limits.QUERY_CHARACTERS + 1)
    yield "lsi", "a.txt", sentence * (limits.FULL_SVD_SENTENCES + 1), "--method=lsi"
    yield "lsi, 1,000,000 sentences", "a.txt", sentence * 1_000_000, "--method=lsi"
    yield "lexrank", "a.txt", sentence * (limits.PAIRWISE_SENTENCES + 1), "--method=lexrank"


def refusals() -> Iterator[Row]:
    def cap_memory() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_CAP, _MEMORY_CAP))

    for limit, name, content, options in _past_limits():
        with tempfile.TemporaryDirectory() as scratch:
            Path(scratch, name).write_bytes(content)
            command = [
                sys.executable,
                "-m",
                "lsalab",
                "summarize",
                Path(scratch, name),
                *options.split(),
            ]
            started = time.perf_counter()
            done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap_memory)
            refused = done.returncode == 2 and "past the limit" in done.stderr
            outcome = "refused" if refused else f"NOT refused: {done.stderr[-80:]}"
            yield {"limit": limit, "outcome": outcome, "time": shown(time.perf_counter() - started)}
