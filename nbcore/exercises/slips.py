"""The usual mistakes: a name for the lecturer's table, and what the student is told."""

from enum import Enum


class Slip(Enum):
    def __init__(self, title: str, lesson: str) -> None:
        self.title, self.lesson = title, lesson

    CASE_KEPT = "Capitals kept", "Without lower-casing, Great and great would be two words."
    MARKS_KEPT = "Punctuation kept", "This tokenizer cuts punctuation off, then drops it."
    STOP_WORDS_KEPT = "Stop words kept", "The listed stop words are removed wherever they stand."
    STOPPED_TOO_SOON = (
        "Stop words removed before lower-casing",
        "Lower-case first: then a stop word at the start of a sentence is caught too.",
    )
    CONTRACTION_CUT = "Contraction cut up", "An apostrophe inside a word stays in the token."
    REPEAT_DROPPED = "A repeated word counted once", "A word counts each time that it occurs."

    TEXTS_FOR_TOKENS = (
        "Texts counted for occurrences",
        "You counted the texts that hold the word. Here each occurrence counts.",
    )
    BOTH_CLASSES = "Both classes counted", "Count in the texts of the one class only."
    OTHER_CLASS = "The other class", "That is the right working, for the other class."
    TOKENS_FOR_DISTINCT = (
        "Tokens for distinct words",
        "The vocabulary holds each word once, however often it occurs.",
    )
    SHARED_TWICE = (
        "Shared words counted twice",
        "A word that both classes use is still one word of the vocabulary.",
    )
    DISTINCT_FOR_TOKENS = (
        "Distinct words for tokens",
        "Below the line you counted distinct words. Count tokens, repeats included.",
    )
    ONE_VOCABULARY = (
        "One class's vocabulary",
        "|V| is the number of distinct words in all the training texts, whatever their class.",
    )

    LOG_BASE = "The wrong log base", "You used base 10 or base 2. Here it is ln, to base e."
    NO_LOG = "The logarithm forgotten", "That is the value before its logarithm is taken."
    UPSIDE_DOWN = "The fraction upside down", "IDF is ln(N / df), so a rarer word scores more."
    TOKENS_FOR_TEXTS = (
        "Occurrences counted for texts",
        "df counts the texts that hold the word: twice in one text is still one text.",
    )
    OTHER_IDF = (
        "scikit-learn's IDF",
        "That is ln((1 + N) / (1 + df)) + 1. There are several formulas: use the one given.",
    )
    RAW_TF = "The count not divided by the length", "Here TF is count / tokens in the text."
    IDF_FORGOTTEN = "IDF forgotten", "That is TF alone. Multiply it by the word's IDF."

    PRIOR_FROM_TOKENS = "The prior from tokens", "The prior is a share of texts, not of tokens."
    PRIOR_FORGOTTEN = (
        "The prior forgotten",
        "That treats the classes as equally common. Each score starts from P(class).",
    )
    PRIOR_ONLY = "The words ignored", "That is the prior. A known word still moves it."
    ODDS = "Odds for a probability", "You divided by the other class alone. Divide by both."
    NO_SMOOTHING = (
        "No smoothing",
        "You used the raw counts. Add α to every count, so that no likelihood is zero.",
    )
    HALF_SMOOTHED = (
        "Smoothed above the line only",
        "Each word of the vocabulary gains α, so the total below the line gains α × |V|.",
    )
    UNKNOWN_SMOOTHED = (
        "An unknown word smoothed",
        "A word in no training text is dropped. Smoothing is for words that one class lacks.",
    )
    UNKNOWN_ZERO = (
        "An unknown word taken as zero",
        "A word in no training text is dropped, so it cannot rule a class out.",
    )
    SIGN_LOST = "The minus sign lost", "The logarithm of a probability is never above zero."
    NOT_NORMALISED = (
        "The score taken for the probability",
        "That is the class's score. Divide it by the sum of both classes' scores.",
    )

    LIKELIHOOD_FOR_POSTERIOR = (
        "The question turned round",
        "You found how much of the class has the word. Count among all the texts with the word.",
    )
    WRONG_ZERO = "The zero in the wrong class", "A zero rules out the class that lacks the word."
    ZERO_OUTVOTED = "The zero forgotten", "Scores multiply, so no other word can undo a zero."
    INDEPENDENT_OVERALL = (
        "The class left out",
        "Over all texts, words that point to one class do go together. The model knows that.",
    )
    EQUAL_WORDS = (
        "All words treated alike",
        "Each word has its own likelihoods, and so its own pull.",
    )

    MULTINOMIAL = "Multinomial for Bernoulli", "Bernoulli counts texts, and every word has a say."
    BINARY = (
        "Multinomial on presence for Bernoulli",
        "Counting each word once is not yet Bernoulli, which divides by texts, not tokens.",
    )
    ABSENT_IGNORED = (
        "Absent words ignored",
        "In Bernoulli, each vocabulary word that the text lacks gives a factor of 1 − P.",
    )
    COIN_SMOOTHING = (
        "Bernoulli smoothed with |V|",
        "A word is present or absent: two outcomes, so add 2α below the line.",
    )

    SWAPPED = (
        "Precision and recall swapped",
        "Precision divides by the texts called the class; recall by those that truly are.",
    )
    ACCURACY = "Accuracy instead", "That is the share of all verdicts that are right."
    OVER_ALL = "Divided by all the texts", "Only some of the texts belong below the line."
    ERRORS_COUNTED = "Errors counted for hits", "That is the share that went wrong."
