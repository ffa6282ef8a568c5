"""Plain text, whose layout has to be guessed: paragraphs, lists, headings and speakers."""
