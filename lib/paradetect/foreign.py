"""Telling other languages in Latin letters from English, by their commonest short words."""

import re

_WORD = re.compile(r"[^\W\d_]+")
_ENGLISH = """the of and to is are was were be been it that this for on with at by from or not you
we they he she my your what which who why how when where does did can should have has if about"""
# German, French, Spanish, Italian, Portuguese and Dutch.
_FOREIGN = """der die das den dem des ein eine einen einem einer ist sind wird werden wurde hat
haben nicht kein keine und oder aber auf aus bei mit nach von vor zu zum zur im für über ich du er
sie es wir mein meine mir mich sich wie wo wer warum wann kann bitte noch auch dass
le la les un une de et est sont pas ne je tu il elle nous vous mon ce cette qui que où quel quelle
dans sur avec au aux en
el los las una unos y está están del por para con qué cómo dónde cuál mi su se al
lo gli è di che della nel sono
os um uma não é da em meu minha você como
het een van niet ik mijn hoe wat voor zijn op"""
ENGLISH, FOREIGN = frozenset(_ENGLISH.split()), frozenset(_FOREIGN.split())
MIN_WORDS, MIN_SHARE = 2, 0.2


def is_foreign(text: str) -> bool:
    """A name such as "Der Spiegel" or "Rio de la Plata" in an English sentence does not count."""
    found = _WORD.findall(text)
    # Past the first word, a capital marks a name.
    plain = [word.lower() for word in found[:1]] + [word for word in found[1:] if word.islower()]
    foreign = [word for word in plain if word in FOREIGN]
    # A title such as "Pain au chocolat de luxe" needs more evidence than a sentence does.
    needed = MIN_WORDS + (not text.rstrip().endswith((".", "?", "!")))
    if len(set(foreign)) < needed or len(foreign) < MIN_SHARE * len(found):
        return False
    return len(foreign) > 3 * sum(word.lower() in ENGLISH for word in found)
