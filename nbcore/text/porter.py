"""NLTK's Porter stemmer, without the steps that cannot apply: each would try all its rules."""

from nltk.stem import PorterStemmer

_nltk = PorterStemmer()
# A step changes a word only if it has one of these endings.
STEPS = (
    (_nltk._step1a, ("s",)),
    (_nltk._step1b, ("ed", "ing")),
    (_nltk._step1c, ("y",)),
    (_nltk._step2, ("ci", "gi", "li", "ti", "tional", "izer", "ation", "ator", "alism", "ness")),
    (_nltk._step3, ("icate", "ative", "alize", "iciti", "ical", "ful", "ness")),
    (
        _nltk._step4,
        ("al", "ce", "er", "ic", "le", "nt", "on", "ou", "sm", "te", "ti", "us", "ve", "ze"),
    ),
    (_nltk._step5a, ("e",)),
    (_nltk._step5b, ("ll",)),
)


def stem(word: str) -> str:
    if len(word) <= 2 or word in _nltk.pool or word != word.lower():  # its special cases
        return _nltk.stem(word)
    for step, endings in STEPS:
        if word.endswith(endings):
            word = step(word)
    return word
