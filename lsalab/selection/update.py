"""What a reader of an update must be told, beside the sentences that were picked."""

from collections.abc import Sequence

import numpy as np

from lsalab.text import changes, versions
from lsalab.text.topic import Topic


def update_notices(topic: Topic, passages: Sequence[Sequence[int]]) -> list[str]:
    """`passages` are the picks that are read together. Only one of each need be news."""
    if not len(topic.known_sentences):
        return []
    familiar, notices = changes.familiarity(topic), []
    if stale := sum(familiar.is_known[list(each)].all() for each in passages):
        notices.append(f"{stale} of these sentences {'is' if stale == 1 else 'are'} already known")
    is_left_out = changes.is_asked_about(topic) & ~familiar.is_known
    is_left_out[[index for each in passages for index in each]] = False
    if passages and changes.is_revision(topic) and (count := np.count_nonzero(is_left_out)):
        left_out = "1 more change is" if count == 1 else f"{count:,} more changes are"
        notices.append(f"{left_out} left out of this summary; raise the limit to see more")
    sides = topic.sentences, topic.known_sentences
    return notices + versions.set_aside_differences(*sides, familiar.versions)
