"""What the methods share: parameters that are declared once, with their range and help text."""

import dataclasses
import math
import numbers
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from lsalab.errors import InputError, unknown
from lsalab.language.languages import STEMMERS
from lsalab.selection import Summary
from lsalab.text.query import asks_for_overview
from lsalab.text.topic import Topic

Summarizer = Callable[[Topic], Summary]

_OVERVIEW = "the query names no subject to look for: this is an overview"
_TRUTH = {"true": True, "yes": True, "on": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "0": False}


@dataclass(frozen=True)
class Parameter:
    """Drives validation, `--set`, sliders and the docs. A slider stops at `slider_high`."""

    default: Any
    help: str
    low: float = -math.inf
    high: float = math.inf
    choices: Collection[str] = ()
    slider_high: float | None = None

    @property
    def allowed(self) -> str:
        if isinstance(self.default, bool):
            return "true, false"
        return ", ".join(self.choices) or f"{self.low:g} to {self.high:g}"

    def check(self, name: str, value: Any) -> Any:
        """`value` as this parameter's type, from a Python value or command-line text."""
        kind = type(self.default)
        if kind is bool:
            if str(value).lower() not in _TRUTH:
                raise InputError(f"{name} must be true or false, not {value!r}")
            return _TRUTH[str(value).lower()]
        if self.choices and value not in tuple(self.choices):
            raise unknown(name, value, self.choices)
        if kind not in (int, float):
            return value
        try:
            number = float(value) if isinstance(value, str | numbers.Real) else math.nan
        except ValueError:
            number = math.nan
        if (
            not (self.low <= number <= self.high and math.isfinite(number))
            or kind(number) != number
        ):
            sort = "a whole number" if kind is int else "a number"
            raise InputError(f"{name} must be {sort} from {self.allowed}, not {value}")
        return kind(number)


def parameter(
    default: Any,
    help: str,
    low: float = -math.inf,
    high: float = math.inf,
    *,
    choices: Collection[str] = (),
    slider_high: float | None = None,
) -> Any:
    """Declare a setting of a `Method` once, for validation, `--set`, sweeps and sliders.

    Parameters
    ----------
    default : bool, int, float or str
        Its type is the setting's.
    help : str
    low, high : float
        The range of a number. A slider stops at `slider_high`, if that is given.
    choices : collection of str
        The values of a string.

    Examples
    --------
    >>> @dataclass(frozen=True, kw_only=True)
    ... class Mine(Method):
    ...     power: float = parameter(0.5, "Power of the length", 0, 2)
    >>> Mine(power=3)
    Traceback (most recent call last):
    lsalab.errors.InputError: power must be a number from 0 to 2, not 3
    """
    described = Parameter(default, help, low, high, choices, slider_high)
    return dataclasses.field(default=default, metadata={"parameter": described})


def parameters(method: Any) -> dict[str, Parameter]:
    """The settings of any method: declared parameters, and plain fields of a user's dataclass."""
    found = {}
    for field in dataclasses.fields(method) if dataclasses.is_dataclass(method) else ():
        value = getattr(method, field.name)
        if "parameter" in field.metadata:
            found[field.name] = field.metadata["parameter"]
        elif field.init and isinstance(value, int | float | str):
            default = value if field.default is dataclasses.MISSING else field.default
            found[field.name] = Parameter(default, field.name)
    return found


def configure(method: Any, /, **settings: Any) -> Any:
    """A copy of `method` with other settings."""
    known = parameters(method)
    if strange := [name for name in settings if name not in known]:
        if not known:
            raise InputError(f"{label(method)} has no settings, so {strange[0]} cannot be set")
        raise unknown(f"{method_name(method)} setting", strange[0], known)
    return dataclasses.replace(method, **settings) if settings else method


def method_name(method: Any) -> str:
    named = getattr(method, "name", None) or getattr(method, "__name__", None)
    return str(named or type(method).__name__)


def label(method: Any) -> str:
    """The name with the settings that differ from the defaults."""
    settings = [
        f"{name}={getattr(method, name)}"
        for name, each in parameters(method).items()
        if getattr(method, name) != each.default
    ]
    return method_name(method) + (f"({', '.join(settings)})" if settings else "")


@dataclass(frozen=True, kw_only=True)
class Method:
    """A frozen, callable dataclass from `Topic` to `Summary`. Subclasses write `summarize`.

    Fields that are declared with `parameter` are checked, and get sliders and sweeps.

    Examples
    --------
    >>> class Longest(Method):
    ...     name = "longest"
    ...
    ...     def summarize(self, topic):
    ...         return lsalab.select(topic, topic.sentences.lengths)
    >>> lsalab.summarize(text="It rained. The road was shut.", method=Longest(), sentences=1).text
    'The road was shut.'
    """

    name: ClassVar[str] = ""
    uses_query: ClassVar[bool] = True
    uses_known: ClassVar[bool] = True

    def __post_init__(self) -> None:
        for name, each in parameters(self).items():
            object.__setattr__(self, name, each.check(name, getattr(self, name)))

    def __call__(self, topic: Topic) -> Summary:
        summary = dataclasses.replace(self.summarize(topic), method=label(self))
        if topic.query.strip() and not self.uses_query:
            summary = summary.with_notices(f"{self.name} does not use the query")
        elif topic.query.strip() and asks_for_overview(topic):
            summary = summary.with_notices(_OVERVIEW)
        if topic.known and not self.uses_known:
            summary = summary.with_notices(f"{self.name} does not use the known documents")
        return summary

    def summarize(self, topic: Topic) -> Summary:
        raise NotImplementedError

    def set(self, **settings: Any) -> Self:
        """A copy with other settings."""
        return configure(self, **settings)


def stemmer_parameter() -> Any:
    return parameter("porter", "How words are reduced to stems", choices=STEMMERS)


def margin_parameter(default: int = 5) -> Any:
    return parameter(
        default, "Stop once within this many words of the limit", 0, 100, slider_high=40
    )


def dimensions_parameter(default: int, help: str, slider_high: int) -> Any:
    return parameter(default, help, min(default, 1), 2000, slider_high=slider_high)


def power_parameter() -> Any:
    return parameter(1.0, "Power of the singular values in the sentence vectors", 0, 4)
