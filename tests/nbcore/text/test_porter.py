import inspect
import re
from itertools import product

from nltk.stem import PorterStemmer

from nbcore import read_corpus
from nbcore.text.porter import stem


def differences(words):
    nltk = PorterStemmer().stem
    return {word for word in words if stem(word) != nltk(word)}


def test_every_ending_and_exception_that_nltk_names_is_stemmed_alike():
    named = set(re.findall(r'"([a-z]+)"', inspect.getsource(PorterStemmer)))
    assert {"biliti", "ement", "skies"} <= named
    roots, endings = ["", "h", "hop", "Relat", "generat", "controll"], ["", "s", "ly", "ed", "ing"]
    assert not differences(map("".join, product(roots, named, endings)))


def test_real_words_are_stemmed_alike(real_data):
    texts = read_corpus(real_data / "sentence_polarity.csv").texts
    assert not differences(set(" ".join(texts).split()))
