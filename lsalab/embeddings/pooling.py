"""How a model's folder, as sentence-transformers saves it, makes one vector of a text's tokens."""

import json
from collections.abc import Callable
from pathlib import Path

import numpy as np

from lsalab.errors import InputError, about

MEAN = "mean"
POOLINGS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    MEAN: lambda tokens: tokens.mean(axis=0),
    "max": lambda tokens: tokens.max(axis=0),
    "cls": lambda tokens: tokens[0],
    "lasttoken": lambda tokens: tokens[-1],
}
_FOLLOWED_LAYERS = ("Transformer", "Pooling", "Normalize")


def pooling_of(folder: Path) -> str:
    """The name of its pooling. A folder that asks for anything more is refused."""
    with about(folder):
        try:
            layers = _layers(folder)
            modes = _modes(_settings(folder / layers.get("Pooling", "1_Pooling") / "config.json"))
            prompts = _settings(folder / "config_sentence_transformers.json").get("prompts") or {}
            unmet = [f"a {name} layer" for name in layers if name not in _FOLLOWED_LAYERS]
            if len(modes) > 1 or modes[0] not in POOLINGS:
                unmet.append(f"pooling by {' and '.join(modes)}")
            if any(prompts.values()):
                unmet.append("prompts")
        except (OSError, ValueError, TypeError, KeyError, AttributeError) as error:
            raise InputError(f"the model's settings cannot be read: {error}") from None
        if unmet:
            raise InputError(
                f"the model needs {' and '.join(unmet)}, which lsalab does not apply to a folder; "
                "from Python, pass model=SentenceTransformer(folder)"
            )
    return modes[0]


def _settings(path: Path) -> dict:
    return json.loads(path.read_bytes()) if path.is_file() else {}


def _layers(folder: Path) -> dict[str, str]:
    """Each layer's subfolder, by its kind. A partial copy may have them without their list."""
    if listed := _settings(folder / "modules.json"):
        return {each["type"].rpartition(".")[2]: each["path"] for each in listed}
    return {path.name[2:]: path.name for path in sorted(folder.glob("[0-9]_[A-Z]*/"))}


def _modes(settings: dict) -> list[str]:
    """Newer releases write `pooling_mode`, and older ones a switch such as
    `pooling_mode_cls_token` for each mode."""
    if named := settings.get("pooling_mode"):
        return [named] if isinstance(named, str) else list(named)
    switches = [key for key, is_on in settings.items() if key.startswith("pooling_mode_") and is_on]
    modes = (key.removeprefix("pooling_mode_") for key in switches)
    return [mode.removesuffix("_tokens").removesuffix("_token") for mode in modes] or [MEAN]
