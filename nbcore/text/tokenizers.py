"""From a text to its raw tokens: cleaning, lower-casing and five ways to cut."""

import html
import re
from collections.abc import Callable
from functools import cache

import regex

from nbcore.recipe import Recipe
from nbcore.text.languages import ELISION, lower_case
from nbcore.text.spelling import normalise

Tokens = list[str]

# Scripts written without spaces give one token a character. \p{M} keeps Hindi's vowel signs.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}\u200c\u200d]--[{UNSPACED}]]"
# Not the end of "wowww...", and not the words that follow a link's host or an ellipsis.
URL = (
    r"(?i:https?://|(?<![a-z])www\.(?=[a-z0-9-]+\.[a-z0-9]))"
    r"[a-zA-Z0-9]+(?:(?:[.:@]|[-_]+)[a-zA-Z0-9]+)*"
    r"(?:[/?#](?:(?!\.\.\.)[!#-;=?-~])*(?<=[a-zA-Z0-9/]))?"
)
HANDLE = rf"(?<!{LETTER})@[{LETTER}_]+"
NUMBER = rf"(?<![{LETTER}<])\d++(?:[.,]\d++)*+(?!{LETTER})"
EMOTICON = rf"[:;=][-'^]?[()]+|(?:[:;=]-?[dDpPoO/|*\]\[]|</?3|\^_*\^|-_-)(?!{LETTER}|/)"
WORD = rf"(?:(?<!{LETTER})[@#])?{LETTER}+(?:(?:['_]|(?<=\d)[.,](?=\d)){LETTER}+)*"
HTML_TAG = r"</?[a-zA-Z][^<>]*>"

# \X is one character as a reader sees it: an emoji with its modifiers, or a punctuation mark.
# The look ahead only saves time: few characters can start a link or an emoticon.
TOKEN = regex.compile(rf"(?=[hHwW:;=<^-])(?:{URL}|{EMOTICON})|{WORD}|\X", regex.V1)
# The same pattern cut down to ASCII, for the standard library's engine, which is much quicker.
ASCII_TOKEN = re.compile(TOKEN.pattern.replace(LETTER, "[a-zA-Z0-9]").replace(r"\X", r"\S"))
JOINED_EMOJI = r"((?=\S\p{Emoji_Modifier}?[\ufe0f\u200d\U000e0020-\U000e007f])\X)"
ENTITY = r"&#?\w+;"
# Eight digits are already past the last character, and Python refuses to read thousands.
LONG_ENTITY = r"(&#)0*([0-9]{1,8})[0-9]*"


def unescape(text: str) -> str:
    return html.unescape(re.sub(LONG_ENTITY, r"\1\2", text))


def remove_html(text: str, recipe: Recipe) -> str:
    return unescape(regex.sub(HTML_TAG, " ", text)) if recipe.remove_html else text


def remove_noise(text: str, recipe: Recipe) -> str:
    """Remove links, @handles and numbers. None of them holds a space."""
    text = normalise(text)
    for pattern in noise(recipe):
        text = regex.sub(pattern, " ", text, flags=regex.V1)
    return text


def noise(recipe: Recipe) -> list[str]:
    goes = {URL: recipe.remove_urls, HANDLE: recipe.remove_handles, NUMBER: recipe.remove_numbers}
    return [pattern for pattern, unwanted in goes.items() if unwanted]


def lower(text: str, recipe: Recipe) -> str:
    return lower_case(text, recipe.language) if recipe.lowercase else text


def elision(recipe: Recipe) -> re.Pattern[str] | None:
    """What finds the l' of l'hôtel, where the language has it and the tokenizer looks for words."""
    return (
        None if recipe.tokenizer in ("whitespace", "characters") else ELISION.get(recipe.language)
    )


def part_elisions(text: str, recipe: Recipe) -> str:
    return pattern.sub(r"\g<0> ", text) if (pattern := elision(recipe)) else text


def words(text: str) -> Tokens:
    if not text.isascii():
        pieces = text.split()
        if len(pieces) == 1:
            return TOKEN.findall(pieces[0])
        return [token for piece in pieces for token in TOKEN.findall(piece)]
    if text[-1:] in ".,!?:" and text[:-1].isalpha():  # common in a corpus, and needs no pattern
        return [text[:-1], text[-1]]
    return ASCII_TOKEN.findall(text)


def treebank(text: str) -> Tokens:
    return around_emoji(text, _word_tokenize())


def tweet(text: str) -> Tokens:
    return around_emoji(decoded_for_tweets(text), _tweet_tokenize())


def around_emoji(text: str, cut: Callable[[str], list[str]]) -> list[str]:
    """Let NLTK cut all but the joined emoji, such as ❤️, which it would take apart."""
    tokens: list[str] = []
    for place, part in enumerate([text] if text.isascii() else regex.split(JOINED_EMOJI, text)):
        if len(part) > 1000:  # its time grows with the square of an unbroken run
            part = re.sub(r"\S{1000}", r"\g<0> ", part)
        tokens += part.split() if place % 2 else cut(part)
    return tokens


def decoded_for_tweets(text: str) -> str:
    """NLTK's tweet tokenizer decodes entities, but loses R&B; and makes half an emoji of some."""
    if "&" not in text:
        return text
    return normalise(re.sub(ENTITY, lambda entity: unescape(entity[0]), text)).replace("&", "&amp;")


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
