"""What a heading calls a part of a document, in several languages, as regular expressions."""

ABSTRACT = (
    "abstract|(?:executive )?summary|zusammenfassung|kurzfassung|résumé|resum(?:en|o)|riassunto"
    "|samenvatting|abstrakt|streszczenie|аннотация|摘 ?要|要 ?旨|概 ?要|초 ?록|요 ?약"
)
