"""From scores to a `Summary`: one greedy loop, its filters, and the order of the result."""

from lsalab.selection.filters import Filter, Strength
from lsalab.selection.loop import Offer, Offers, select
from lsalab.selection.summary import Pick, Refusal, Summary

__all__ = ["Filter", "Offer", "Offers", "Pick", "Refusal", "Strength", "Summary", "select"]
