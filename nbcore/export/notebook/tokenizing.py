"""The notebook's `tokenize`: the steps of `nbcore.tokens` that one recipe uses, and no others."""

from nbcore import tokenizers, tokens
from nbcore.export.notebook.cells import Step, blocks, lines, word_set
from nbcore.recipe import Recipe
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
        "[t for part in sentences(text) for t in nltk.word_tokenize(part, preserve_line=True)]",
    ),
    "tweet": (
        "NLTK's tweet tokenizer keeps emoticons, #tags and @handles whole.",
        "tweets = nltk.TweetTokenizer()",
        "tweets.tokenize(text)",
    ),
    "characters": (
        "A token is one character as a reader sees it, and spaces count.",
        None,
        r'regex.findall(r"\X", " ".join(text.split()))',
    ),
}

STRIP_MARKS = '''
    def strip_marks(token):
        """Take the punctuation off both ends, sparing emoticons, @handles and #tags."""
        bare = token.strip("".join(MARK.findall(token)))
        if bare == token or is_emoticon(token):
            return token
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


def tokenizing(recipe: Recipe) -> Step:
    prose, setup, cut = CUTS[recipe.tokenizer]
    in_words = recipe.tokenizer != "characters"
    negates, stems = in_words and recipe.negation, in_words and recipe.stemming != "none"
    strips, stop = recipe.removes_punctuation, tokens.stop_list(recipe)
    stop_words = "ENGLISH_STOP_WORDS" if recipe.stop_words == "sklearn" else word_set(stop)
    lower = '.replace("İ", "i").lower()' * recipe.lowercase
    noise = {
        "URL": recipe.remove_urls,
        "HANDLE": recipe.remove_handles,
        "NUMBER": recipe.remove_numbers,
    }
    body = [
        recipe.remove_html and 'text = html.unescape(regex.sub(HTML_TAG, " ", text))',
        'text = unicodedata.normalize("NFC", text.translate(LOOKALIKES))',
        *(
            on and f'text = regex.sub({name}, " ", text, flags=regex.V1)'
            for name, on in noise.items()
        ),
        recipe.lowercase and f"text = text{lower}",
        f"tokens = {cut}",
        stop and "tokens = [token for token in tokens if token.lower() not in STOP_WORDS]",
        negates and f'prefixes = ["{tokens.NOT}" if flag else "" for flag in negated(tokens)]',
        strips and "tokens = [strip_marks(token) for token in tokens]",
        stems and "tokens = [token and stem(token) for token in tokens]",
        negates and "tokens = [prefix + token for prefix, token in zip(prefixes, tokens)]",
        recipe.dropped and "tokens = [token for token in tokens if token not in DROPPED]",
        "return [token for token in tokens if token]" if strips else "return tokens",
    ]
    tools = lines(
        setup,
        (strips or negates) and "is_emoticon = regex.compile(EMOTICON, regex.V1).fullmatch",
        (strips or negates) and f'MARK = regex.compile(r"{tokens.MARK.pattern}")',
    )
    function = lines("def tokenize(text):", *(line and f"    {line}" for line in body))
    code = blocks(
        lines(*_patterns(tools + function), tools or None),
        "# Curly apostrophes and invisible characters.\n"
        f"LOOKALIKES = str.maketrans({tokenizers.LOOKALIKES!r})",
        stop and f"STOP_WORDS = {stop_words}",
        recipe.dropped and f"DROPPED = {word_set(recipe.dropped)}",
        negates and f"NEGATIONS = {word_set(NEGATIONS)}",
        negates and f"CLAUSE_ENDS = tuple({''.join(tokens.CLAUSE_ENDS)!r})",
        (strips or negates) and STRIP_MARKS,
        negates and NEGATED,
        stems and _stemming(recipe, lower),
        function,
        "print(tokenize(sentence))",
    )
    return Step("Tokens", prose, code)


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
    for name in ("HTML_TAG", "URL", "HANDLE", "NUMBER", "EMOTICON", "WORD"):
        if f"{{{name}}}" in code or f"({name}," in code:
            pieces = getattr(tokenizers, name).split(letter)
            if len(pieces) > 1:
                pieces = [piece.replace("{", "{{").replace("}", "}}") for piece in pieces]
            found.append(f'{name} = r{"f" * (len(pieces) > 1)}"{"{LETTER}".join(pieces)}"')
    return [f'LETTER = r"{letter}"'] * any("{LETTER}" in line for line in found) + found
