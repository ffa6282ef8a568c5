"""PPTX for anydoc: with marks, without hidden shapes, and in reading order, not drawing order."""

import functools
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from lsalab.errors import InputError
from lsalab.readers import marks
from lsalab.readers.archives import parse_xml, related
from lsalab.readers.symbol_font import PRIVATE, printed

SLIDE, HIDDEN_SLIDE = "slide", "hidden slide"

_SLIDE_START = (
    '<sp xmlns="{}" xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"><nvSpPr>'
    '<cNvPr id="0" name=""/><cNvSpPr/><nvPr/></nvSpPr><spPr/>'
    "<txBody><a:p><a:r><a:t>{}</a:t></a:r></a:p></txBody></sp>"
)
_TITLES = ("title", "ctrTitle")
_MOST_COMPARED = 200  # shapes; more than that are simply read from the top down


def mark_slides(parts: dict[str, Any]) -> None:
    """Put the marked XML in place of each slide, with its notes and diagrams."""
    template = functools.cache(lambda name: parse_xml(parts.get(name, b"")))

    def based_on(name: str, folder: str) -> str:
        return next((each for each in related(name, parts.get).values() if folder in each), "")

    for name, content in parts.items():
        is_attached = re.fullmatch(r"ppt/(?:notesSlides/|diagrams/data)[^/]*\.xml", name)
        if is_attached and (root := parse_xml(content)) is not None:
            parts[name] = _marked(root)
        if not re.fullmatch(r"ppt/slides/[^/]+\.xml", name):
            continue
        if (slide := parse_xml(content)) is None or (shapes := slide.find(".//{*}spTree")) is None:
            # anydoc would pass over it without a word.
            raise InputError(f"is a damaged PPTX file ({name})")
        parts[name] = _marked(slide)
        layout = based_on(name, "slideLayouts")
        _arrange(shapes, [template(layout), template(based_on(layout, "slideMasters"))])
        mark = marks.kind_mark(HIDDEN_SLIDE if slide.get("show") in ("0", "false") else SLIDE)
        shapes.insert(0, parse_xml(_SLIDE_START.format(slide.nsmap[slide.prefix], mark).encode()))


def _marked(root: Any) -> Any:
    for properties in root.findall(".//{*}spTree/{*}*//{*}*/{*}cNvPr[@hidden]"):
        if properties.get("hidden") in ("1", "true"):
            shape = properties.getparent().getparent()
            shape.getparent().remove(shape)
    for style in root.iterfind(".//{*}rPr"):
        if (text := style.getparent().find("{*}t")) is None or not text.text:
            continue
        for font in style.iterchildren("{*}latin", "{*}sym"):
            # The font for symbols applies only to the codes that are stored as private.
            first, face = PRIVATE if font.tag.endswith("}sym") else 0, font.get("typeface", "")
            text.text = "".join(printed(x, face) if ord(x) >= first else x for x in text.text)
        if shift := marks.shift_of(style):
            text.text = shift + text.text + marks.LEVEL
    return root


class _Frame(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int

    def precedes(self, other: "_Frame") -> bool:
        """Whether it is above the other in one column, or to its left in one row."""
        if _in_line(self.left, self.right, other.left, other.right):
            return self.top < other.top
        return _in_line(self.top, self.bottom, other.top, other.bottom) and self.left < other.left


def _in_line(start: int, end: int, other_start: int, other_end: int) -> bool:
    shared = min(end, other_end) - max(start, other_start)
    return 2 * shared >= min(end - start, other_end - other_start)


def _arrange(group: Any, templates: list[Any]) -> None:
    """Reorder the shapes in `group`. `templates` are the slide's layout and its master."""
    frames = {}
    for shape in list(group.iterchildren("{*}*")):
        if shape.tag.endswith("}grpSp"):
            _arrange(shape, templates)
        has_text = next(shape.iter("{*}t", "{*}relIds"), None) is not None
        if has_text and _placeholder(shape).get("type") not in _TITLES:
            frames[shape] = _frame(shape, templates)
    placed = {shape: frame for shape, frame in frames.items() if frame}
    group.extend([*(shape for shape in frames if shape not in placed), *_ordered(placed)])


def _ordered(frames: dict[Any, _Frame]) -> list[Any]:
    """Where their places leave the choice open, as between rows and columns, the order stays."""
    if len(frames) > _MOST_COMPARED:
        return sorted(frames, key=frames.__getitem__)
    waiting = {
        shape: {other for other in frames if frames[other].precedes(frame)}
        for shape, frame in frames.items()
    }
    ordered = []
    while waiting:
        ordered.append(first := min(waiting, key=lambda shape: len(waiting[shape])))
        del waiting[first]
        for earlier in waiting.values():
            earlier.discard(first)
    return ordered


def _placeholder(shape: Any) -> dict[str, str]:
    found = shape.find("{*}*/{*}nvPr/{*}ph")
    return {} if found is None else {"type": "body", "idx": "0", **found.attrib}


def _models(shape: Any, templates: list[Any]) -> Iterator[Any]:
    """A placeholder that was never moved is where the layout has it, or else the master."""
    yield shape
    if own := _placeholder(shape):
        for template, key in zip(templates, ("idx", "type"), strict=False):
            shapes = () if template is None else template.iter("{*}sp")
            yield from (each for each in shapes if _placeholder(each).get(key) == own[key])


def _frame(shape: Any, templates: list[Any]) -> _Frame | None:
    for model in _models(shape, templates):
        corner, size = (model.find(f".//{{*}}xfrm/{{*}}{tag}") for tag in ("off", "ext"))
        try:
            top, left = int(corner.get("y")), int(corner.get("x"))
            return _Frame(top, left, top + int(size.get("cy")), left + int(size.get("cx")))
        except (AttributeError, TypeError, ValueError):
            continue
    return None
