"""Words that frame a question without being its subject: "main", "findings", "the report says".

A query of nothing else asks about the documents as a whole. Beside other words these count for
little, and their absence from the documents means nothing.
"""

import functools

from lsalab.language import english
from lsalab.language.languages import stem
from lsalab.language.words import tokenize

# What one may ask of any text.
_ASPECTS = {
    "en": """summary summarize summarise sum overview gist outline recap synopsis tldr highlights
        point idea finding findings result conclusion conclude takeaway message lesson theme
        topic subject issue argument claim contribution insight outcome plot setting story
        happen change new news difference different update development matter""",
    "de": """zusammenfassung zusammenfassen fasse zusammen überblick ergebnis erkenntnis thema
        themen hauptthemen hauptergebnisse punkt aussage kernaussage fazit geändert passiert neu""",
    "fr": """résumé résumer aperçu résultat conclusion thème sujet point idée changé passé
        nouveau""",
    "es": """resumen resumir resume resultado hallazgo conclusión tema punto idea trata cambió
        cambiado pasó nuevo""",
    "it": "riassunto riassumi risultato conclusione tema temi punto idea cambiato successo parla",
    "pt": "resumo resuma resultado conclusão conclusões tema ponto ideia mudou aconteceu trata",
    "nl": "samenvatting vat samen resultaten bevindingen conclusie thema punt veranderd gebeurd",
    "cs": "shrnutí shrň výsledky zjištění závěry téma témata body změnilo stalo",
    "ru": "резюме обзор результат вывод итог тема темы идея изменилось произошло нового",
    "ar": "ملخص لخص النتائج الاستنتاجات المواضيع الموضوعات النقاط الأفكار تغير حدث",
    "hi": "सारांश निष्कर्ष परिणाम विषय बिंदु बातें बदला",
    "zh": "总结 摘要 概括 发现 结论 结果 主题 要点 内容 观点 变化 发生",
    "ja": "要約 概要 結論 結果 テーマ 主題 要点 内容 発見 変更 変わった",
}
# The texts themselves, how much of them is wanted, and the asking.
_FRAMES = {
    "en": """text document article report paper study passage book chapter page file folder
        note collection corpus review reviewer comment meeting transcript discussion conversation
        author piece material whole entire
        main key major central core chief principal important general overall common recurring top
        big biggest brief briefly short quick basic essential everything anything something thing
        say think talk cover show know need learn go come take place like done handle mean
        kind type sort category example feature trait characteristic role significance
        relationship exactly """
    + " ".join(english.INSTRUCTIONS),
    "de": "text dokument artikel bericht studie wichtigste wichtig zentral worum geht sagen",
    "fr": "texte document article rapport étude principal principaux principales important parle",
    "es": "texto documento artículo informe estudio principal importante clave",
    "it": "testo documento articolo rapporto studio principale importante chiave",
    "pt": "texto documento artigo relatório estudo principal principais importante",
    "nl": "tekst document artikel rapport studie belangrijkste gaat",
    "cs": "text dokument článek zpráva studie hlavní důležité jaká jaké",
    "ru": "текст документ статья отчёт исследование основные главные ключевые каковы",
    "ar": "النص الوثيقة المقال التقرير الدراسة الرئيسية أهم",
    "hi": "पाठ दस्तावेज़ लेख रिपोर्ट मुख्य प्रमुख क्या",
    "zh": "文章 文档 文件 报告 研究 主要 重要 关键 什么 哪些 这些 讲",
    "ja": "文書 記事 報告 研究 主 主な 重要 何 ください",
}


def _stems(listing: str, language: str) -> frozenset[str]:
    return frozenset(stem(tokenize([listing]).words, language, "snowball"))


@functools.cache
def aspects(language: str) -> frozenset[str]:
    """Snowball stems."""
    return _stems(_ASPECTS.get(language, ""), language)


@functools.cache
def frames(language: str) -> frozenset[str]:
    """Snowball stems, the `aspects` included."""
    return aspects(language) | _stems(_FRAMES.get(language, ""), language)
