"""What a kind of English question leads one to expect in its answer."""

import re

from lsalab.language import english

_SPELLED = "|".join(f"{word}|{word.title()}|{word.upper()}" for word in english.NUMBERS)
_NUMBER = rf"\b(?=\w)(?:(?<![\[-])\d[\d.,]*+(?!\])|(?:{_SPELLED})\b)"
_DATE = rf"\d{{4}}|\b(?:{'|'.join(map(str.title, english.CALENDAR))})\b"
_ANSWERS = {
    r"\bhow (?:many|much|long|old|far|large|big|often)\b": _NUMBER,
    r"\b(?:what|which) (?:(?:is|was) the )?(?:\w+ )?"
    r"(?:share|percent\w*|proportion|number|amount|rate|size|age|cost)\b": _NUMBER,
    r"^(?:since )?when\b|\b(?:what|which) (?:year|day|date)\b": _DATE,
}
_DEFINITION = re.compile(
    r"(?:what|who) (?:is|are|was|were) (?:an? |the )?(.{1,40})"
    r"|what does (?:an? |the )?(.{1,40}) (?:do|mean)"
)


def expected_pattern(question: str) -> re.Pattern[str] | None:
    """`question` is in lower case, with no punctuation."""
    for kind, answer in _ANSWERS.items():
        if re.search(kind, question):
            return re.compile(answer)
    asked = _DEFINITION.fullmatch(question)
    return _defining(asked[1] or asked[2]) if asked else None


def _defining(subject: str) -> re.Pattern[str]:
    """How a sentence that says what the `subject` is would have it."""
    name = r"\W+".join(map(re.escape, subject.split()))
    return re.compile(
        rf"(?i)\b{name}s?\W{{0,2}}(?: ?\([^()]*\))?"
        r"(?::| (?:is|are|was|were) (?:an?|the|defined)\b"
        rf"| (?:refers?|means?)\b)"
        rf"|\b(?:called|termed|known as|define)\W+(?:an? )?{name}|\({name}s?\)"
    )
