"""The shapes of a slide in reading order. The file has them in drawing order."""

from typing import Any, NamedTuple

_TITLES = ("title", "ctrTitle")
_MOST_COMPARED = 200  # shapes; more than that are simply read from the top down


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


def arrange(group: Any, templates: list[Any]) -> None:
    """Reorder the shapes in `group`. `templates` are the slide's layout and its master."""
    frames = {}
    for shape in list(group.iterchildren("{*}*")):
        if shape.tag.endswith("}grpSp"):
            arrange(shape, templates)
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


def _frame(shape: Any, templates: list[Any]) -> _Frame | None:
    """A placeholder that was never moved is where the layout has it, or else the master."""
    models = [shape]
    if own := _placeholder(shape):
        for template, key in zip(templates, ("idx", "type"), strict=False):
            shapes = () if template is None else template.iter("{*}sp")
            models += [each for each in shapes if _placeholder(each).get(key) == own[key]]
    for model in models:
        corner, size = (model.find(f".//{{*}}xfrm/{{*}}{tag}") for tag in ("off", "ext"))
        try:
            top, left = int(corner.get("y")), int(corner.get("x"))
            return _Frame(top, left, top + int(size.get("cy")), left + int(size.get("cx")))
        except (AttributeError, TypeError, ValueError):
            continue
    return None
