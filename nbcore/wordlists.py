"""The words and languages that the text pipeline knows by name."""

# Any word that ends in n't is a negation too.
NEGATIONS = frozenset(
    """not no never nor neither none nobody nothing nowhere cannot aint arent cant couldnt didnt
    doesnt dont hadnt hasnt havent isnt shouldnt wasnt werent wont wouldnt""".split()  # noqa: SIM905
)

# English function words. Negations, "but", "too" and "very" are absent: they carry opinion.
STOP_WORDS = frozenset(
    """a about after all also am an and any are as at be because been before being between both by
    can could did do does doing during each for from had has have having he he'd he'll he's her
    here hers herself him himself his how i i'd i'll i'm i've if in into is it it's its itself me
    might my myself of on onto or other our ours ourselves shall she she'd she'll she's so some
    such than that that's the their theirs them themselves then there there's these they they'd
    they'll they're they've this those through to until upon us was we we'd we'll we're we've were
    what when where which while who whom whose why will with would you you'd you'll you're you've
    your yours yourself""".split()  # noqa: SIM905
)

SNOWBALL_LANGUAGES = (
    "arabic", "danish", "dutch", "english", "finnish", "french", "german", "hungarian", "italian",
    "norwegian", "portuguese", "romanian", "russian", "spanish", "swedish",
)  # fmt: skip

# Each with simplemma's code for it.
LEMMA_LANGUAGES = {
    "albanian": "sq", "armenian": "hy", "bulgarian": "bg", "catalan": "ca", "czech": "cs",
    "danish": "da", "dutch": "nl", "english": "en", "estonian": "et", "finnish": "fi",
    "french": "fr", "galician": "gl", "georgian": "ka", "german": "de", "greek": "el",
    "hindi": "hi", "hungarian": "hu", "icelandic": "is", "indonesian": "id", "irish": "ga",
    "italian": "it", "latin": "la", "latvian": "lv", "lithuanian": "lt", "macedonian": "mk",
    "malay": "ms", "norwegian": "nb", "persian": "fa", "polish": "pl", "portuguese": "pt",
    "romanian": "ro", "russian": "ru", "serbo-croatian": "hbs", "slovak": "sk", "slovene": "sl",
    "spanish": "es", "swahili": "sw", "swedish": "sv", "tagalog": "tl", "turkish": "tr",
    "ukrainian": "uk", "welsh": "cy",
}  # fmt: skip
