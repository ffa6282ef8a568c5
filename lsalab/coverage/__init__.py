"""The default method: answers from a fitted model, and summaries that cover word pairs."""

from lsalab.coverage.coverage import Coverage

__all__ = ["Coverage"]
