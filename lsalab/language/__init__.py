"""Words, stems and end marks, in any language. Nothing here knows of documents."""
