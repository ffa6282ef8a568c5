"""One question that several views follow."""

from collections.abc import Callable
from typing import Any

from lsalab.api import read_topic
from lsalab.text.topic import Topic
from lsalab.views.controls import limit_slider, query_box
from lsalab.views.live import Live


class Question:
    """A topic with controls for its query and its limit. Give it to `explore` and `explore_map`
    in place of the topic, and a question that is typed into any of those views reaches them all.

    A `continuous` limit acts during a drag.
    """

    def __init__(self, topic: Topic, *, continuous: bool = False) -> None:
        self._start = topic
        self.controls = {
            "query": query_box(topic.query),
            topic.budget.unit: limit_slider(topic.budget, continuous=continuous),
        }

    @property
    def topic(self) -> Topic:
        """With the query and the limit as they are set."""
        return read_topic(self._start, **{name: each.value for name, each in self.controls.items()})

    def show(self, view: Callable[[Topic], Any]) -> Live:
        """What `view` makes of the topic, redrawn for each new question."""
        return Live(lambda **_: view(self.topic), self.controls)
