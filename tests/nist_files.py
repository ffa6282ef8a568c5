"""Tiny model-written files in the layouts of DUC 2006, DUC 2007 and TAC 2008."""

from support import write

LEAD = "Heavy snow shut the mountain\npass on Friday _ the first time _ for a day. &QL;"
QUOTE = "``We will dig,'' Plough &AMP; Daughters said.&Cx1f;"
DUC = {
    "APW19990707.0181": f"""
<DOC>
<DOCNO> APW19990707.0181 </DOCNO>
<DOCTYPE> NEWS STORY </DOCTYPE>
<DATE_TIME> 07/07/1999 10:15:00 </DATE_TIME>
<HEADER>w1234 &Cx1f; tab</HEADER>
<BODY>
<SLUG> BC-SNOW-PASS </SLUG>
<HEADLINE> Snow shuts\npass </HEADLINE>
&UR; By ORLA VESK &QC;
<TEXT>
<P>\nPORT VESK _ {LEAD}\n</P>
<ANNOTATION> (STORY CAN END HERE) </ANNOTATION>
<P>\n{QUOTE}\n</P>
</TEXT>
</BODY>
<TRAILER> AP-NY-07-07-99 </TRAILER>
</DOC>
""",
    "XIE19990709.0002": """
<DOC><DOCNO> XIE19990709.0002 </DOCNO><BODY><TEXT>
\tORLA, July 9 (Xinhua) -- Two lorries
cleared the pass.
\tTraffic moved again on Sunday.
</TEXT></BODY></DOC>
""",
}
TAC = {
    "AFP_ENG_19990707.0001": '<DOC id="AFP_ENG_19990707.0001" type="story" >\n'
    "<HEADLINE>\nSnow shuts pass\n</HEADLINE>\n<DATELINE>\nORLA, July 7\n</DATELINE>\n"
    f"<TEXT>\n<P>\n{LEAD}\n</P>\n<P>\n{QUOTE}\n</P>\n</TEXT>\n</DOC>\n",
    "XIN_ENG_19990709.0002": '<DOC id="XIN_ENG_19990709.0002" type="other" >\n<TEXT>\n'
    "Two lorries\ncleared the pass.\n\nTraffic moved again on Sunday.\n</TEXT>\n</DOC>\n",
}
STATEMENT = (
    "<title> snow &amp; the pass </title>\n<{0}>\nWhy was the pass shut?\nWho cleared it?\n</{0}>"
)
TASKS = [
    ("duc2006_topics.sgml", "duc2006_docs", "NISTeval", ["D0601A", "D0602B"], ""),
    ("duc2007_topics.sgml", "duc2007_testdocs/main", "mainEval", ["D0701A", "D0702B"], ""),
    ("duc2007_UPDATEtopics.sgml", "duc2007_testdocs/update", "updateEval", ["D0703A"], "ABC"),
    (
        "UpdateSumm08_test_topics.xml",
        "UpdateSumm08_test_docs_files",
        "UpdateSumm08_eval",
        ["D0801A"],
        "AB",
    ),
]


def write_nist(folder):
    files = {}
    for statements, documents, evaluation, names, sets in TASKS:
        is_tac = statements.endswith(".xml")
        opening = '<topic id="{}">' if is_tac else "<topic>\n<num> {} </num>"
        topic = f"{opening}\n{STATEMENT.format('narrative' if is_tac else 'narr')}\n"
        files[f"task/{statements}"] = "".join(
            topic.format(name) + "<docs>\nAPW19990707.0181\n</docs>\n</topic>\n" for name in names
        )
        files[f"text/{documents}/_DS_Store"] = b"\0\0\0\1Bud1"
        for name, suffix in ((n, s) for n in names for s in [f"-{s}" for s in sets] or [""]):
            below = f"{name}/{name}{suffix}" if sets else name
            for file, content in {**(TAC if is_tac else DUC), "_DS_Store": b"\0\0\0\1Bud1"}.items():
                files[f"text/{documents}/{below}/{file}"] = content
            stem = f"{name[:5]}{suffix}.M.{100 if sets else 250}.{name[5]}"
            for writer in "ABCD":
                text = f"Snow shut the café on the pass, says {writer}.\n".encode("cp1252")
                for part in ("models", "peers"):
                    files[f"scores/{evaluation}/ROUGE/{part}/{stem}.{writer}"] = text
                for decoy in (f"{evaluation}/BE", f"{evaluation}2/ROUGE"):
                    files[f"scores/{decoy}/models/{stem}.{writer}"] = "Not a reference."
            for entrant, text in (
                ("1", "Snow shut the café on the pass."),
                ("2", "Rain."),
                ("10", ""),
            ):
                files[f"scores/{evaluation}/ROUGE/peers/{stem}.{entrant}"] = text
    return write(folder, files)
