"""English word lists. Words are as `words.tokenize` gives them: "didn't" is `didn`, `t`."""

import re


def _words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


PRONOUNS = _words("""
    i me my mine we us our ours you your yours he him his she her hers it its they them their theirs
""")

SPEAKERS = _words("i me my we our you your")

# After one of these a sentence cannot end.
LINKS = _words("a an the of to in on at by for from with and or but that than as into is was are")

# "May", "US" and "mine" are left out: they are often what a query is about.
STOP_WORDS = (
    PRONOUNS - {"us", "mine"}
    | LINKS
    | _words("""
    about above across after again against all along also although am among another any around be
    because been before behind being below between both can cannot could did do does doing down
    during each either else even ever every few further had has have having here herself himself how
    however if itself just many might more most much must myself neither no nor not now off once
    only onto other others ourselves out over own per same shall should since so some such then
    themselves there these this those though through throughout thus too toward towards under until
    up upon very via were what when where whether which while who whom whose why will within without
    would yet yourself said says
    s t d ll m re ve n aren couldn didn doesn don hadn hasn haven isn shouldn wasn weren wouldn
""")
)

# Frequent in English and rare in other languages, so their share identifies it.
TELLTALES = _words("""
    the and that with from this have has were which their they would been not his she you it
    what when there about
""")

# Capitalized, these start a sentence and hardly ever a name.
SENTENCE_OPENERS = (PRONOUNS - {"i", "us"}) | _words("the a an this these there in on at if when")

CALENDAR = _words("""
    monday tuesday wednesday thursday friday saturday sunday january february march april may june
    july august september october november december
""")
NUMBERS = _words("""
    two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred
    thousand million billion
""")
NEGATIONS = _words("not no never cannot t")
TIME_WORDS = _words("week weekend month year morning afternoon evening spring summer autumn winter")

# An opening that leans on the sentence before it.
BACK_REFERENCES = _words("""
    he him his she her hers it its they them their this that these those such both another others
    and but or nor so yet however also then thus therefore hence instead meanwhile moreover
    furthermore nevertheless nonetheless still besides otherwise consequently additionally likewise
    similarly accordingly again
""") | frozenset({
    "after that", "as a result", "as such", "at the same time", "because of this", "by contrast",
    "despite this", "even so", "for example", "for instance", "if so", "in addition",
    "in comparison", "in contrast", "in fact", "in other words", "in response", "in turn",
    "on the other hand", "since then", "the former", "the latter",
})  # fmt: skip

# These tell the summarizer what to do, not what to look for.
INSTRUCTIONS = _words("""
    describe discuss explain identify include including provide specify list give tell mention note
    detail details outline information please
""")

# Phrases about the text as a whole. A query of nothing else asks for an overview.
_TEXT = "(?:the|this|these) (?:story|passage|texts?|articles?|documents?|reports?|files?|notes)"
OVERVIEW_PHRASES = re.compile(
    rf"\b(?:summari[sz]e(?: {_TEXT})?|{_TEXT} about$|what happen(?:s|ed)"
    rf"|(?:summary|overview|gist|(?:main|key) (?:points|ideas|findings))(?: (?:of|in) {_TEXT})?"
    r"|(?:main |key )?(?:plot|setting)s?(?=(?: \w+){0,3} th(?:e|is) (?:story|passage))"
    r"|th(?:e|is) (?:story|passage)(?: s (?:main |key )?(?:plot|setting)| takes? place| set)?)\b"
)
