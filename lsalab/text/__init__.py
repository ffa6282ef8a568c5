"""From files and strings to a `Topic`: sentences with source offsets, and their terms."""
