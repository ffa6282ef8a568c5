"""Tables of any format: which row is the header, which column the text, and rows as documents."""
