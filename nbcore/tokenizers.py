"""From a text to its raw tokens: cleaning, lower-casing and five ways to cut."""

import html
import re
import unicodedata
from collections.abc import Callable
from functools import cache

import regex

from nbcore.recipe import Recipe

Tokens = list[str]

# Scripts written without spaces give one token a character. \p{M} keeps Hindi's vowel signs.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}\u200c\u200d]--[{UNSPACED}]]"
URL = r"(?i:https?://|www\.)[!#-;=?-~]*[a-zA-Z0-9/]"
HANDLE = rf"(?<!{LETTER})@[{LETTER}_]+"
NUMBER = rf"(?<![{LETTER}<])\d++(?:[.,]\d++)*+(?!{LETTER})"
EMOTICON = rf"[:;=][-'^]?[()]+|(?:[:;=]-?[dDpPoO/|*\]\[]|</?3|\^_*\^|-_-)(?!{LETTER}|/)"
WORD = rf"(?:(?<!{LETTER})[@#])?{LETTER}+(?:(?:['_]|(?<=\d)[.,](?=\d)){LETTER}+)*"
HTML_TAG = r"</?[a-zA-Z][^<>]*>"

# \X is one character as a reader sees it: an emoji with its modifiers, or a punctuation mark.
TOKEN = regex.compile(rf"{URL}|{EMOTICON}|{WORD}|\X", regex.V1)
# The same pattern cut down to ASCII, for the standard library's engine, which is much quicker.
ASCII_TOKEN = re.compile(TOKEN.pattern.replace(LETTER, "[a-zA-Z0-9]").replace(r"\X", r"\S"))
# Curly apostrophes, then characters that cannot be seen: a word break, a soft hyphen and a BOM.
LOOKALIKES = {"’": "'", "‘": "'", "ʼ": "'", "\u200b": " ", "\u00ad": "", "\ufeff": ""}


def normalise(text: str) -> str:
    """One spelling for texts that look the same."""
    for character, plain in LOOKALIKES.items():
        text = text.replace(character, plain)
    return unicodedata.normalize("NFC", text)


def remove_html(text: str, recipe: Recipe) -> str:
    return html.unescape(regex.sub(HTML_TAG, " ", text)) if recipe.remove_html else text


def remove_noise(text: str, recipe: Recipe) -> str:
    """Remove links, @handles and numbers. None of them holds a space."""
    text = normalise(text)
    noise = {URL: recipe.remove_urls, HANDLE: recipe.remove_handles, NUMBER: recipe.remove_numbers}
    for pattern, unwanted in noise.items():
        if unwanted:
            text = regex.sub(pattern, " ", text, flags=regex.V1)
    return text


def lower(text: str, recipe: Recipe) -> str:
    # Python lower-cases the Turkish İ to an i with a second dot.
    return text.replace("İ", "i").lower() if recipe.lowercase else text


def words(text: str) -> Tokens:
    if not text.isascii():
        return [token for piece in text.split() for token in TOKEN.findall(piece)]
    if text[-1:] in ".,!?:" and text[:-1].isalpha():  # common in a corpus, and needs no pattern
        return [text[:-1], text[-1]]
    return ASCII_TOKEN.findall(text)


def treebank(text: str) -> Tokens:
    return _word_tokenize()(text)


def tweet(text: str) -> Tokens:
    return _tweet_tokenize()(text)


def characters(text: str) -> Tokens:
    text = " ".join(text.split())
    return list(text) if text.isascii() else regex.findall(r"\X", text)


TOKENIZERS: dict[str, Callable[[str], Tokens]] = {
    "words": words,
    "whitespace": str.split,
    "treebank": treebank,
    "tweet": tweet,
    "characters": characters,
}


@cache
def _word_tokenize() -> Callable[[str], Tokens]:
    """NLTK's word_tokenize, after an untrained sentence splitter that needs no download."""
    from nltk.tokenize import PunktSentenceTokenizer, word_tokenize

    sentences = PunktSentenceTokenizer().tokenize
    return lambda text: [
        token for part in sentences(text) for token in word_tokenize(part, preserve_line=True)
    ]


@cache
def _tweet_tokenize() -> Callable[[str], Tokens]:
    from nltk.tokenize import TweetTokenizer

    return TweetTokenizer().tokenize
