"""The notebook's `tokenize`: the steps of `nbcore.tokens` that one recipe uses, and no others."""

import inspect

from nbcore.export.notebook.cells import Section, blocks, lines, word_set
from nbcore.recipe import Recipe
from nbcore.text import languages, marks, spelling, tokenizers
from nbcore.text.languages import stop_list
from nbcore.wordlists import LEMMA_LANGUAGES, NEGATIONS

# For each tokenizer: what it does, what it needs first, and the cut itself.
CUTS = {
    "words": (
        "A token is a link, an emoticon, a word or any other single character. scikit-learn's own "
        "pattern would lose emoji, one-letter words and the end of *don't*.",
        r'TOKEN = regex.compile(rf"{URL}|{EMOTICON}|{WORD}|\X", regex.V1)',
        "[token for piece in text.split() for token in TOKEN.findall(piece)]",
    ),
    "whitespace": ("A token is whatever stands between spaces.", None, "text.split()"),
    "treebank": (
        "NLTK's `word_tokenize` cuts each sentence. An untrained sentence splitter needs no "
        "download.",
        "sentences = nltk.PunktSentenceTokenizer().tokenize",
        "around_emoji(text, treebank)",
    ),
    "tweet": (
        "NLTK's tweet tokenizer keeps emoticons, #tags and @handles whole.",
        "tweets = nltk.TweetTokenizer().tokenize",
        "around_emoji(decoded_for_tweets(text), tweets)",
    ),
    "characters": (
        "A token is one character as a reader sees it, and spaces count.",
        None,
        r'regex.findall(r"\X", " ".join(text.split()))',
    ),
}

PATTERNS = (
    "HTML_TAG", "ENTITY", "LONG_ENTITY", "URL", "HANDLE", "NUMBER", "EMOTICON", "JOINED_EMOJI",
    "WORD",
)  # fmt: skip

TREEBANK = """
    def treebank(text):
        return [t for part in sentences(text) for t in nltk.word_tokenize(part, preserve_line=True)]
"""
STRIP_MARKS = '''
    def strip_marks(token):
        """Take the punctuation off both ends, sparing emoticons, emoji, @handles and #tags."""
        bare = token.strip("".join(MARK.findall(token)))
        if bare == token or is_emoticon(token):
            return token
        if bare.startswith("\\ufe0f"):
            return token[token.index(bare) - 1] + bare
        return token[0] + bare if bare and token.startswith(("@" + bare, "#" + bare)) else bare
'''
NEGATED = '''
    def negated(tokens):
        """For each token: is it a word between a negation and the end of its clause?"""
        inside = False
        for token in tokens:
            word = strip_marks(token).lower()
            yield inside and any(map(str.isalnum, word)) and not is_emoticon(word)
            inside = inside or word in NEGATIONS or word.endswith("n't")
            inside = inside and not token.endswith(CLAUSE_ENDS)
'''


def one_spelling() -> Section:
    """The app's own code, which `tokenize` calls first."""
    prose = (
        "`normalise` gives one spelling to words that look the same: plain letters for styled "
        "ones, straight apostrophes, and nothing invisible."
    )
    _, code = inspect.getsource(spelling).split("import unicodedata\n")
    return Section("One spelling", prose, code.strip(), folded=True)


def tokenizing(recipe: Recipe) -> Section:
    prose, setup, cut = CUTS[recipe.tokenizer]
    in_words = recipe.tokenizer != "characters"
    negates, stems = in_words and recipe.negation, in_words and recipe.stemming != "none"
    strips, stop = recipe.removes_punctuation, stop_list(recipe)
    stop_words = "ENGLISH_STOP_WORDS" if recipe.stop_words == "sklearn" else word_set(stop)
    capitals = languages.capitals(recipe.language).items()
    lower_case = "".join(f'.replace("{big}", "{small}")' for big, small in capitals) + ".lower()"
    lower, elision = lower_case * recipe.lowercase, tokenizers.elision(recipe)
    folded = "token" if recipe.lowercase else f"token{lower_case}"
    tweets, treebank = recipe.tokenizer == "tweet", recipe.tokenizer == "treebank"
    noise = {
        "URL": recipe.remove_urls,
        "HANDLE": recipe.remove_handles,
        "NUMBER": recipe.remove_numbers,
    }
    body = [
        recipe.remove_html and 'text = unescape(regex.sub(HTML_TAG, " ", text))',
        "text = normalise(text)",
        *(
            on and f'text = regex.sub({name}, " ", text, flags=regex.V1)'
            for name, on in noise.items()
        ),
        recipe.lowercase and f"text = text{lower}",
        elision and r'text = ELISION.sub(r"\g<0> ", text)',
        f"tokens = {cut}",
        stop and f"tokens = [token for token in tokens if {folded} not in STOP_WORDS]",
        negates and f'prefixes = ["{marks.NOT}" if flag else "" for flag in negated(tokens)]',
        strips and "tokens = [strip_marks(token) for token in tokens]",
        stems and "tokens = [token and stem(token) for token in tokens]",
        negates and "tokens = [prefix + token for prefix, token in zip(prefixes, tokens)]",
        recipe.dropped and "tokens = [token for token in tokens if token not in DROPPED]",
        "return [token for token in tokens if token]" if strips else "return tokens",
    ]
    tools = lines(
        setup,
        elision and f'ELISION = re.compile(r"{elision.pattern}")',
        (strips or negates) and "is_emoticon = regex.compile(EMOTICON, regex.V1).fullmatch",
        (strips or negates) and f'MARK = regex.compile(r"{marks.MARK.pattern}")',
    )
    function = lines("def tokenize(text):", *(line and f"    {line}" for line in body))
    helpers = blocks(
        (recipe.remove_html or tweets) and inspect.getsource(tokenizers.unescape),
        tweets and inspect.getsource(tokenizers.decoded_for_tweets),
        treebank and TREEBANK,
        (tweets or treebank) and inspect.getsource(tokenizers.around_emoji),
    )
    code = blocks(
        lines(*_patterns(tools + helpers + function), tools or None),
        helpers,
        stop and f"STOP_WORDS = {stop_words}",
        recipe.dropped and f"DROPPED = {word_set(recipe.dropped)}",
        negates and f"NEGATIONS = {word_set(NEGATIONS)}",
        negates and f"CLAUSE_ENDS = tuple({''.join(marks.CLAUSE_ENDS)!r})",
        (strips or negates) and STRIP_MARKS,
        negates and NEGATED,
        stems and _stemming(recipe, lower),
        function,
        "print(tokenize(sentence))",
    )
    return Section("Tokens", prose, code)


def _stemming(recipe: Recipe, lower: str) -> str:
    setup, call = "stemmer = nltk.PorterStemmer()", "stemmer.stem(token)"
    if recipe.stemming == "snowball":
        setup = f'stemmer = nltk.SnowballStemmer("{recipe.language}")'
    elif recipe.stemming == "lemma":
        setup, call = "", f'simplemma.lemmatize(token, "{LEMMA_LANGUAGES[recipe.language]}")'
    return blocks(setup, f"def stem(token):\n    return {call}{lower} or token")


def _patterns(code: str) -> list[str]:
    """The app's patterns that the code names, with the long class of letters written once."""
    letter, found = tokenizers.LETTER, []
    for name in PATTERNS:
        if f"{{{name}}}" in code or f"({name}," in code:
            pieces = getattr(tokenizers, name).split(letter)
            if len(pieces) > 1:
                pieces = [piece.replace("{", "{{").replace("}", "}}") for piece in pieces]
            found.append(f'{name} = r{"f" * (len(pieces) > 1)}"{"{LETTER}".join(pieces)}"')
    return [f'LETTER = r"{letter}"'] * any("{LETTER}" in line for line in found) + found
