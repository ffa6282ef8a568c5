"""Fits the weights of `coverage` and `semantic` on the corpora: `make weights`."""
