"""What a language decides: how to lower-case, where words end, their stems and the stop words."""

import re
from collections.abc import Callable
from functools import cache

from nbcore.recipe import Recipe
from nbcore.text.spelling import normalise
from nbcore.wordlists import LEMMA_LANGUAGES, STOP_WORDS

# Python lower-cases İ to an i with a second dot. In Turkish, I is the capital of ı.
CAPITALS = {"İ": "i"}
OWN_CAPITALS = {"turkish": CAPITALS | {"I": "ı"}}

# Little words that lose their vowel and lean on the next word: l'hôtel, but not aujourd'hui.
ELIDED = {
    "catalan": "d l m n s t",
    "french": "c ç d j l m n s t qu jusqu lorsqu puisqu quoiqu",
    "irish": "b d m",
    "italian": "c d l m n s t v un gl agl all coll dagl dall degl dell negl nell sugl sull "
    "anch bell com cos dov mezz nessun quand quell quest senz tutt",
}
ELISION = {
    language: re.compile(rf"(?i)(?<![\w/@#])(?:{words.replace(' ', '|')})'(?=[^\W\d_])")
    for language, words in ELIDED.items()
}


def capitals(language: str) -> dict[str, str]:
    """The letters whose lower case is not Python's."""
    return OWN_CAPITALS.get(language, CAPITALS)


def lower_case(text: str, language: str) -> str:
    for capital, small in capitals(language).items():
        text = text.replace(capital, small)
    return text.lower()


@cache
def stemmer(stemming: str, language: str) -> Callable[[str], str]:
    if stemming == "lemma":
        from simplemma import Lemmatizer

        # No cache of words: it would outlive the user whose words they are.
        lemmatizer = Lemmatizer(cache_max_size=0)
        return lambda word: lemmatizer.lemmatize(word, LEMMA_LANGUAGES[language])
    from nltk.stem import SnowballStemmer

    from nbcore.text import porter

    return porter.stem if stemming == "porter" else SnowballStemmer(language).stem


def stop_list(recipe: Recipe) -> frozenset[str]:
    if recipe.stop_words == "none" or recipe.tokenizer == "characters":
        return frozenset()
    if recipe.stop_words == "sklearn":
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        return ENGLISH_STOP_WORDS
    if recipe.stop_words == "custom":
        words = map(normalise, recipe.custom_stop_words)
        return frozenset(lower_case(word, recipe.language) for word in words)
    return STOP_WORDS
