"""Public corpora, from small stand-ins. Nothing here leaves this computer."""

import hashlib
import io
import json
import socket
import tarfile
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import nltk
import pytest
from nltk.corpus.util import LazyCorpusLoader
from sklearn.datasets import _twenty_newsgroups

from nbcore import InputError, Recipe
from nbcore.sources.loading import load_public
from nbcore.sources.public_corpora import NEWSGROUPS, PUBLIC_CORPORA
from tests.support.certificates import untrusted_site
from tests.support.reading_cases import as_zip, pairs

SMALL = {
    "sentence_polarity": (
        {"rt-polarity.neg": "dull . \nslow . \n", "rt-polarity.pos": "fun . \n"},
        [("dull .", "neg"), ("slow .", "neg"), ("fun .", "pos")],
    ),
    "movie_reviews": (
        {"neg/1.txt": "dull .\nslow .\n", "pos/1.txt": "fun .\n"},
        [("dull .\nslow .", "neg"), ("fun .", "pos")],
    ),
    "subjectivity": (
        {"plot.tok.gt9.5000": "she leaves .\n", "quote.tok.gt9.5000": "a cliché .\n"},
        [("she leaves .", "obj"), ("a cliché .", "subj")],
    ),
    "twitter_samples": (
        {
            "negative_tweets.json": json.dumps({"text": "rain :("}) + "\n",
            "positive_tweets.json": json.dumps({"text": "sun :)"}) + "\n",
        },
        [("rain :(", "negative"), ("sun :)", "positive")],
    ),
}


def publish_at(monkeypatch, address):
    monkeypatch.setattr(nltk.downloader.Downloader, "DEFAULT_URL", f"{address}/index.xml")
    archive = _twenty_newsgroups.ARCHIVE._replace(url=f"{address}/news.tar.gz")
    monkeypatch.setattr(_twenty_newsgroups, "ARCHIVE", archive)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Empty data folders, and publishers that accept no connection."""
    (folder := tmp_path / "nltk_data").mkdir()
    monkeypatch.setattr(nltk.data, "path", [str(folder)])
    monkeypatch.setenv("SCIKIT_LEARN_DATA", str(tmp_path / "scikit_learn_data"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        publish_at(monkeypatch, f"http://127.0.0.1:{closed.getsockname()[1]}")
        yield folder
    for key in SMALL:
        if type(reader := getattr(nltk.corpus, key)) is not LazyCorpusLoader:
            reader._unload()


@pytest.fixture
def publisher(home, tmp_path, monkeypatch):
    (folder := tmp_path / "site").mkdir()
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as site:
        threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        publish_at(monkeypatch, f"http://127.0.0.1:{site.server_port}")
        yield folder
        site.shutdown()


def package(key):
    return as_zip({f"{key}/{name}": content for name, content in SMALL[key][0].items()})


@pytest.mark.parametrize("key", SMALL)
@pytest.mark.parametrize("zipped", [False, True])
def test_found_in_an_existing_nltk_data(home, key, zipped):
    files = {f"{key}/{name}": content.encode() for name, content in SMALL[key][0].items()}
    for name, content in ({f"{key}.zip": package(key)} if zipped else files).items():
        (path := home / "corpora" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    assert PUBLIC_CORPORA[key].is_on_disk
    assert pairs(PUBLIC_CORPORA[key].load()) == SMALL[key][1]


@pytest.mark.parametrize("key", PUBLIC_CORPORA)
def test_nothing_is_downloaded_unasked_and_offline_is_said(key):
    assert not PUBLIC_CORPORA[key].is_on_disk
    with pytest.raises(InputError, match="download it first"):
        PUBLIC_CORPORA[key].load()
    with pytest.raises(InputError, match="offline"):
        PUBLIC_CORPORA[key].load(download=True)


@pytest.mark.parametrize("key", ["subjectivity", NEWSGROUPS])
def test_a_bad_certificate_is_not_called_being_offline(key, monkeypatch):
    with untrusted_site() as address, pytest.raises(InputError, match="certificate could not"):
        publish_at(monkeypatch, address)
        PUBLIC_CORPORA[key].load(download=True)


def test_a_download_through_nltk(publisher, monkeypatch):
    key = "subjectivity"
    data, size = package(key), sum(len(text.encode()) for text in SMALL[key][0].values())
    index = f"""<nltk_data><packages><package id="{key}" subdir="corpora" unzip="1"
        url="https://publisher.invalid/{key}.zip" size="{len(data)}" unzipped_size="{size}"
        checksum="{hashlib.md5(data).hexdigest()}"
        sha256_checksum="{hashlib.sha256(data).hexdigest()}"/></packages></nltk_data>"""
    # NLTK does not fetch from a local address, so its answers come from memory.
    answer = lambda url, **_: io.BytesIO(data if url.endswith(".zip") else index.encode())  # noqa: E731
    monkeypatch.setattr(nltk.downloader, "urlopen", answer)
    steps = list(load_public(key, True, Recipe()))
    assert pairs(steps[-1].corpus) == SMALL[key][1]
    assert steps[-1].bag.counts.sum() == 4
    shares = [step.share for step in steps if step.doing == "Downloading"]
    assert shares == sorted(shares) and len(shares) > 1 and steps[-1].share == 1


def test_a_download_through_scikit_learn(publisher, monkeypatch):
    posts = {
        "train/sci.space/1": b"From: a\n\nOrbit\n> quoted",
        "train/rec.autos/2": b"From: b\n\nWheels",
        "test/sci.space/3": b"From: c\n\nMoon",
        "test/rec.autos/4": b"From: d\n\n> only a quotation",
    }
    with tarfile.open(publisher / "news.tar.gz", "w:gz") as archive:
        for name, post in posts.items():
            member = tarfile.TarInfo(f"20news-bydate-{name}")
            member.size = len(post)
            archive.addfile(member, io.BytesIO(post))
    newsgroups = PUBLIC_CORPORA[NEWSGROUPS]
    with pytest.raises(InputError, match="could not be loaded"):  # the checksum is not the real one
        newsgroups.load(download=True)
    assert not newsgroups.is_on_disk

    checksum = hashlib.sha256((publisher / "news.tar.gz").read_bytes()).hexdigest()
    archive = _twenty_newsgroups.ARCHIVE._replace(checksum=checksum)
    monkeypatch.setattr(_twenty_newsgroups, "ARCHIVE", archive)
    expected = [("Moon", "sci.space"), ("Orbit", "sci.space"), ("Wheels", "rec.autos")]
    assert sorted(pairs(newsgroups.load(download=True))) == expected
    assert newsgroups.is_on_disk
