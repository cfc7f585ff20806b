"""Words that carry grammar rather than content, by language."""

_LISTS = {
    "en": """
        a about above after again against all also am among an and any are around as at be because
        been before being below between both but by can could did do does doing down during each
        either else etc even ever few for from further had has have having he her here hers herself
        him himself his how however i if in into is it its itself just ll may me might more most
        much must my myself neither no nor not of off on once only onto or other others our ours
        out over own per please re s same shall she should since so some such t than that the their
        theirs them themselves then there therefore these they this those though through thus to
        too under until up upon us ve very via was we were what when where whereas whether which
        while who whom whose why will with within without would yet you your yours yourself
    """,
    "de": """
        aber alle als also am an auch auf aus bei beim bis bitte da damit dann das dass dem den denn
        der des die dies diese diesem diesen dieser dieses doch durch ein eine einem einen einer
        eines er es für gegen gegenüber haben hat hatte ich ihr ihre im in ins ist je kann kein
        keine können man mit nach nicht noch nur ob oder ohne sehr sein seine seit sich sie sind so
        soll sowie über um und uns unser unsere unter vom von vor war waren was welche wenn werden
        wie wir wird wurde wurden zu zum zur zwischen
    """,
    "ru": """
        а без более бы был была были было быть в вам вас весь во вот все всех вы где да для до его
        ее если есть еще же за и из или им их к как какая какие какой ко когда кто ли либо между мы
        на над нам нас наш не него нее нет ни них но о об однако он она они оно от по под после при
        про с свой себя со так также такой там те тем то того тоже только том тот у уже чем через
        что чтобы эта эти этим этих это этого этой этом этот эту я который которая которые которых
    """,
    "zh": """
        的 了 和 是 在 与 與 及 或 为 為 于 於 以及 我们 我們 他们 他們 这个 這個 其中 因此 但是
        以下 什么 什麼 多少 根据 根據
    """,
}
COMMON = {language: frozenset(words.split()) for language, words in _LISTS.items()}
# German words that mean something in English are kept there at the price of noise in German.
_ALSO_ENGLISH = {"war", "die", "hat", "man", "den", "mit"}
STOPWORDS = frozenset().union(*COMMON.values()) - _ALSO_ENGLISH
