"""English word lists. Words are as `words.tokenize` gives them: "didn't" is `didn`, `t`."""


def word_set(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


PRONOUNS = word_set("""
    i me my mine we us our ours you your yours he him his she her hers it its they them their theirs
""")

SPEAKERS = word_set("i me my we our you your")

# After one of these a sentence cannot end.
LINKS = word_set("a an the of to in on at by for from with and or but that than as into is was are")

# "May", "US" and "mine" are left out: they are often what a query is about.
STOP_WORDS = (
    PRONOUNS - {"us", "mine"}
    | LINKS
    | word_set("""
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
TELLTALES = word_set("""
    the and that with from this have has were which their they would been not his she you it
    what when there about
""")

# Capitalized, these start a sentence and hardly ever a name.
SENTENCE_OPENERS = (PRONOUNS - {"i", "us"}) | word_set("the a an this these there in on at if when")

WEEKDAYS = word_set("monday tuesday wednesday thursday friday saturday sunday")
MONTHS = word_set("""
    january february march april may june july august september october november december
""")
CALENDAR = WEEKDAYS | MONTHS
NUMBERS = word_set("""
    two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred
    thousand million billion half dozen
""")
NEGATIONS = word_set("not no never cannot t")
DOCUMENTS = word_set("""
    paper study work article report document publication guide guidance guideline manual policy
    agreement proposal page post book handbook playbook framework standard specification memo
    memorandum template slides presentation notice tutorial pep rfc
""")
# "This" before one of these needs nothing said before it.
SELF_EVIDENT = DOCUMENTS | word_set(
    "week weekend month year morning afternoon evening spring summer autumn winter"
)

# An opening that leans on the sentence before it.
BACK_REFERENCES = word_set("""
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
INSTRUCTIONS = word_set("""
    describe discuss explain identify include including provide specify list give tell mention note
    detail details outline information please
""")
QUESTION_WORDS = word_set("what why how when where who which is are was were do does did can")
# A question has these whatever its answer is.
EMPTY_WORDS = QUESTION_WORDS | word_set("the a of")
ASKS_FOR_A_FACT = word_set("who whom whose when where why many much long")

# Leaving these out, or putting them in, changes no fact.
NEUTRAL = word_set("a an the s that")
ADJUNCT_OPENERS = word_set("in on at of and near during with according which who")
# Leaving out a phrase with one of these may turn a doubt or a denial into a fact.
DOUBTS = NEGATIONS | word_set("""
    nor neither none nobody nothing without hardly barely almost nearly only except unless if
    whether until may might could would perhaps possibly probably allegedly reportedly apparently
    false falsely wrongly error mistake deny denied denies failed refused unlikely theory part
""")

# The forms of one word, where no stemmer brings them together.
IRREGULAR_FORMS = [forms.split("/") for forms in """
    arise/arose/arisen become/became begin/began/begun bend/bent bind/bound bite/bitten
    blow/blew/blown break/broke/broken bring/brought build/built burn/burnt buy/bought catch/caught
    choose/chose/chosen come/came creep/crept deal/dealt die/died/dying/dead/death dig/dug
    draw/drew/drawn drink/drank/drunk drive/drove/driven eat/ate/eaten fall/fell/fallen feed/fed
    feel/felt fight/fought find/found flee/fled fly/flew/flown forbid/forbade/forbidden
    forget/forgot/forgotten freeze/froze/frozen get/got give/gave/given go/went/gone
    grow/grew/grown hang/hung hear/heard hide/hid/hidden hold/held keep/kept know/knew/known
    lay/laid lead/led learn/learnt leave/left lend/lent lose/lost make/made mean/meant meet/met
    pay/paid ride/rode/ridden ring/rang/rung rise/rose/risen run/ran see/saw/seen seek/sought
    sell/sold send/sent shake/shook/shaken shine/shone shoot/shot show/shown sing/sang/sung
    sink/sank/sunk sit/sat sleep/slept speak/spoke/spoken spend/spent stand/stood
    steal/stole/stolen stick/stuck strike/struck swear/swore/sworn swim/swam take/took/taken
    teach/taught tear/tore/torn tell/told think/thought throw/threw/thrown understand/understood
    wake/woke/woken wear/wore/worn weep/wept win/won write/wrote/written
    child/children man/men woman/women foot/feet tooth/teeth mouse/mice wife/wives
""".split()]  # fmt: skip # noqa: SIM905

# What people say while they think, agree or wait.
FILLERS = word_set("""
    um uh er erm eh ah oh huh hmm mm hm mhm yeah yep yes yup nope ok okay kay right alright sure
    fine well like know mean think guess actually really basically kind sort thing things stuff
    anyway great good cool nice thanks thank sorry please hang wait second moment go going gonna
    get got let see maybe exactly true indeed absolutely hello hi bye one bit
""")
