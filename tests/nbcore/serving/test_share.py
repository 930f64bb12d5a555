import base64
import json
import random
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nbcore import Corpus, InputError, Recipe, load_sample, train
from nbcore.serving import share
from nbcore.serving.link import Link, Named, read_link
from tests.support.servers import ROOT

STORED = json.loads((ROOT / "tests" / "stored_links.json").read_text(encoding="utf-8"))


def payload_of(said):
    data = said if isinstance(said, bytes) else json.dumps(said).encode()
    return "1." + base64.urlsafe_b64encode(zlib.compress(data)).decode()


def own(corpus):
    return Named("mine", corpus.digest, corpus)


@pytest.mark.parametrize("stored", STORED, ids=lambda stored: stored["about"])
def test_a_link_once_handed_out_still_gives_its_verdict(stored):
    link = share.unpack(stored["link"].partition("#")[2])
    corpus = link.own.corpus if link.own else load_sample(link.sample)
    why = train(corpus, link.recipe).explain(link.text)
    assert why.probabilities[stored["class"]] == pytest.approx(stored["probability"], abs=5e-4)
    assert link.locked == stored["locked"]


@given(st.lists(st.tuples(st.text(), st.text()), max_size=8), st.text(), st.booleans())
def test_any_text_comes_back_unchanged(rows, text, locked):
    corpus = Corpus([text for text, _ in rows], [label for _, label in rows])
    recipe = Recipe(alpha=0, seed=7, ngram_range=(1, 2), dropped=(text,), lowercase=False)
    link = Link(None, recipe, text, own=own(corpus), locked=locked, tab="Word map")
    assert share.unpack(share.pack(link)) == link


def test_a_corpus_that_does_not_fit_is_named_instead():
    corpus = load_sample("reviews")
    link, payload = share.fitted(Link(None, Recipe(), "fun", own=own(corpus)))
    assert share.unpack(payload) == link
    assert link.own == Named("mine", corpus.digest)


def test_a_text_that_does_not_fit_is_refused():
    text = random.Random(0).randbytes(8000).hex()
    with pytest.raises(InputError, match="too long for a link"):
        share.fitted(Link("tiny", Recipe(), text))


def test_a_link_cut_short_anywhere_is_called_damaged():
    payload = STORED[0]["link"].partition("#")[2]
    for length in range(len(payload)):
        with pytest.raises(InputError, match="damaged"):
            share.unpack(payload[:length])
    assert share.unpack(payload + ").") == share.unpack(payload)


@pytest.mark.parametrize(
    ("payload", "message"),
    [
        ("2.anything", "newer version"),
        (payload_of({"data": "tiny", "settings": {"beta": 1}}), "newer version"),
        (payload_of({"public": "yet to come"}), "newer version"),
        ("1." + "A" * 8000, "more than a link may"),
        (payload_of(b" " * 5_000_000), "more than a link may"),
        (payload_of(b"[" * 100_000), "damaged"),
        (payload_of({"text": "no corpus"}), "damaged"),
        (payload_of({"data": "tiny", "text": "\ud800"}), "damaged"),
        (payload_of({"data": "tiny", "settings": {"alpha": -1}}), "alpha must be"),
    ],
    ids=range(9),
)
def test_a_bad_link_gets_its_reason(payload, message):
    with pytest.raises(InputError, match=message):
        share.unpack(payload)


KEYS = ["data", "public", "corpus", "settings", "text", "name", "texts", "labels", "alpha", "tab"]
JSON = st.recursive(
    st.sampled_from([None, True, 1, 1e400, "", "tiny", "subjectivity"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=6,
)


@given(JSON)
def test_any_json_gives_a_link_or_a_message(said):
    try:
        link = share.unpack(payload_of(said))
    except InputError:
        return
    assert link.sample or link.public or link.own
    assert isinstance(link.text, str | None)


def test_a_plain_link_sets_the_room():
    link = read_link({"locked": "on", "projector": "1"})
    assert (link.locked, link.hold, link.projector) == (True, False, True)
    with pytest.raises(InputError, match="hold must be on or off"):
        read_link({"hold": "maybe"})
