import pytest

from nbcore import Corpus, InputError, read_corpus
from nbcore.vader.polarity import not_english, polarity


def labelled(names, text="It was a good film"):
    labels = names.split("/")
    return Corpus([text] * len(labels), labels)


def roles(found):
    return "/".join(filter(None, (found.positive, found.negative, found.neutral)))


@pytest.mark.parametrize(
    "names", ["pos/neg", "Positive/NEGATIVE", "+/-", "good/bad", "1/-1/0", "pos/neg/neutral"]
)
def test_clear_names_are_guessed(names):
    found = polarity(labelled(names))
    assert (roles(found), found.applies, found.ask, found.reason) == (names, True, False, "")


@pytest.mark.parametrize(
    "names",
    [
        "1/0",
        "0/1",
        "A/B",
        "yes/no",
        "2/0/1",
        "0/2/1",
        "LABEL_1/LABEL_0",
        "pleased/angry",
        "B/A/neu",
    ],
)
def test_unclear_names_are_asked_about(names):
    unsure = polarity(labelled(names))
    assert (unsure.ask, unsure.applies, unsure.positive) == (True, False, None)
    told = polarity(labelled(names), positive=names.split("/")[0])
    assert (roles(told), told.applies, told.ask) == (names, True, False)


def test_a_positive_class_in_mid_scale_needs_the_negative_one_too():
    corpus = labelled("0/1/2")
    assert polarity(corpus, "1").ask
    assert not polarity(corpus, "1").applies
    assert roles(polarity(corpus, "1", "2")) == "1/2/0"
    with pytest.raises(InputError, match="Choose"):
        polarity(corpus, "3")


@pytest.mark.parametrize(
    ("corpus", "cause"),
    [
        (labelled("ham/spam"), "spam"),
        (labelled("sport/politics"), "topics"),
        (labelled("1/2/3/4/5"), "5 classes"),
        (labelled("positive/neutral"), "one negative"),
        (labelled("pos/neg", "Das war ein sehr guter Film"), "not in English"),
    ],
)
def test_reasons(corpus, cause):
    found = polarity(corpus)
    assert (found.applies, found.ask) == (False, False)
    assert cause in found.reason


@pytest.mark.parametrize(
    "text",
    [
        "Ich bin so glücklich, die Sonne scheint",
        "Je suis très content de ce film",
        "Me encanta esta película",
        "Questo film è molto bello",
        "Dit is een goede film en ik ben blij",
        "Filamu hii ni nzuri sana",
        "Отличный фильм",
        "很好",
        "यह फ़िल्म अच्छी है",
    ],
)
def test_other_languages(text):
    assert not_english(text)


@pytest.mark.parametrize(
    "text",
    ["", "😁 :)", "gr", "omg sooo gud lol", "Café très chic, and I love it", "La La Land rocks"],
)
def test_english_as_people_type_it(text):
    assert not not_english(text)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("rated_tweets", ""),
        ("movie_reviews", ""),
        ("sms_spam", "spam"),
        ("news_headlines", "topics"),
        ("topics_hindi", "English"),
        ("topics_chinese", "English"),
    ],
)
def test_real_corpora(real_data, name, cause):
    found = polarity(read_corpus(real_data / f"{name}.csv"))
    assert found.applies == (not cause)
    assert cause in found.reason
