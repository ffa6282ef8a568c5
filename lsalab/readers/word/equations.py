"""An Office equation as one line of text."""

import re

from lsalab.readers import superscripts
from lsalab.readers.marks import APART, unmarked
from lsalab.readers.word.elements import Element, attribute, child, name

_ONE_TERM = re.compile(r"[\w.,′]+|\([^()]*\)")


def linear(element: Element | None) -> str:
    """With marks that keep the digits of a fraction, root or index from those beside it."""
    if element is None:
        return ""
    is_built_up = name(element.tag) in ("f", "rad", "sSup", "sSub", "sSubSup", "nary", "m")
    return APART + _written(element) + APART if is_built_up else _written(element)


def _written(element: Element) -> str:
    key = name(element.tag)

    def part(step: str) -> str:
        return unmarked(linear(child(element, step)))

    def sign(setting: str, default: str) -> str:
        return attribute(child(element, key + "Pr", setting), default=default)

    def parts(step: str) -> list[str]:
        return [linear(each) for each in element.iterchildren("{*}" + step)]

    match key:
        case "t":
            return element.text or ""
        case "del" | "moveFrom":
            return ""
        case "f":
            return f"{_term(part('num'))}/{_term(part('den'))}"
        case "sSup" | "sSub" | "sSubSup":
            return part("e") + _scripts(part("sub"), part("sup"))
        case "limLow":
            return part("e") + _scripts(part("lim"), "") + " "
        case "nary":
            return f"{sign('chr', '∫')}{_scripts(part('sub'), part('sup'))} {part('e')}"
        case "rad":
            return f"{_scripts('', part('deg'))}√{_term(part('e'))}"
        case "d":
            return sign("begChr", "(") + sign("sepChr", "|").join(parts("e")) + sign("endChr", ")")
        case "func":
            return f"{part('fName')} {part('e')}"
        case "m":
            return "; ".join(parts("mr"))
        case "mr" | "eqArr":
            return ", ".join(parts("e"))
    return "".join(map(linear, element))


def _term(text: str) -> str:
    return text if _ONE_TERM.fullmatch(text) else f"({text})"


def _scripts(below: str, above: str) -> str:
    lower = f"_{_term(below)}" if below else ""
    return lower + (superscripts.exponent(above) or f"^{_term(above)}" if above else "")
