import tracemalloc

import pytest

from nbcore import Recipe, read_corpus, train
from nbcore.counting.footprint import footprint, utf8_size


@pytest.mark.parametrize("name", ["sms_spam", "news_headlines", "topics_chinese"])
@pytest.mark.parametrize(
    "recipe", [Recipe(ngram_range=(1, 3)), Recipe(tokenizer="characters", ngram_range=(1, 4))]
)
def test_the_estimate_is_of_the_size_of_the_real_peak(real_data, name, recipe):
    corpus = read_corpus(real_data / f"{name}.csv").subset(range(1000))
    tracemalloc.start()
    try:
        train(corpus, recipe)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert 0.5 < footprint(utf8_size(corpus), len(corpus.classes), recipe) / peak < 3
