"""A file that Word shows in the middle of a document (an altChunk)."""

import email
import email.policy
from collections.abc import Iterable

from lsalab.document import Passage
from lsalab.errors import InputError
from lsalab.readers.decoding import decode
from lsalab.readers.html_text import parse, read_page
from lsalab.readers.office import office_passages
from lsalab.readers.read_options import Notify


def read_embedded(data: bytes, name: str, notify: Notify) -> Iterable[Passage]:
    """RTF, plain text, a web page or a web archive."""
    if data.startswith(b"{\\rtf"):
        return office_passages(data, "rtf", notify)
    suffix = name.lower().rpartition(".")[2]
    if suffix == "txt":
        return map(Passage, decode(data).splitlines())
    if suffix in ("mht", "mhtml"):
        page = email.message_from_bytes(data, policy=email.policy.default).get_body(("html",))
        if page and isinstance(content := page.get_payload(decode=True), bytes):
            return read_page(parse(decode(content, page.get_content_charset()))).passages()
    if suffix in ("htm", "html", "xhtml", "xht"):
        return read_page(parse(decode(data))).passages()
    raise InputError("is in a format that lsalab does not read")
