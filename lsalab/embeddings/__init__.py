"""From texts to vectors, by a pretrained model: lsalab's own, one in a folder, or the user's."""

from lsalab.embeddings.encoder import SentenceEncoder

__all__ = ["SentenceEncoder"]
