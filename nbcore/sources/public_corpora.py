"""Well-known corpora, found on this computer or fetched by NLTK's and scikit-learn's loaders."""

import contextlib
import os
import threading
import urllib.error
import urllib.request
from collections.abc import Iterator
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from urllib.parse import urljoin

from nbcore.corpus import Corpus
from nbcore.errors import InputError
from nbcore.sources import certificates

NEWSGROUPS = "20_newsgroups"
SECONDS_TO_ANSWER = 4

# scikit-learn unpacks into one fixed folder, so two downloads at once would spoil each other.
_downloading = threading.Lock()


@dataclass(frozen=True)
class PublicCorpus:
    key: str
    title: str
    description: str
    texts: int
    megabytes: float  # of the download
    credit: str
    licence: str
    url: str

    @property
    def is_on_disk(self) -> bool:
        if self.key == NEWSGROUPS:
            # Asking scikit-learn would cost a slow import and create its folder.
            home = Path(os.environ.get("SCIKIT_LEARN_DATA", "~/scikit_learn_data")).expanduser()
            return any(home.glob("20news-bydate*.pkz"))
        import nltk

        for resource in (f"corpora/{self.key}", f"corpora/{self.key}.zip/{self.key}/"):
            with contextlib.suppress(LookupError):
                nltk.data.find(resource)
                return True
        return False

    def load(self, *, download: bool = False) -> Corpus:
        """The corpus. Goes online only if `download` is true and it is not on this computer."""
        if download:
            list(self.download())
        if not self.is_on_disk:
            raise InputError(f"{self.title} is not on this computer yet: download it first.")
        with self._plain_errors():
            rows = _read_newsgroups() if self.key == NEWSGROUPS else _read_nltk(self.key)
            labelled = [(text.strip(), label) for text, label in rows if text.strip()]
        corpus = Corpus([text for text, _ in labelled], [label for _, label in labelled])
        corpus.require_two_classes()
        return corpus

    def download(self) -> Iterator[float]:
        """Fetch it, unless it is here already. Yields the share that has arrived."""
        with _downloading, self._plain_errors():
            if not self.is_on_disk:
                yield from _fetch_newsgroups() if self.key == NEWSGROUPS else _fetch_nltk(self.key)

    @contextlib.contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except (OSError, ValueError, LookupError, HTTPException) as error:
            certificates.report_refusal(error, "The publisher")
            raise InputError(f"{self.title} could not be loaded ({error}). Try again.") from None


_CORNELL = "https://www.cs.cornell.edu/people/pabo/movie-review-data/"

PUBLIC_CORPORA = {
    corpus.key: corpus
    for corpus in (
        PublicCorpus(
            key="sentence_polarity",
            title="Sentence polarity",
            description="Snippets of film reviews, positive or negative by the site's verdict.",
            texts=10_662,
            megabytes=0.5,
            credit="Bo Pang and Lillian Lee, 2005",
            licence="CC BY 4.0",
            url=_CORNELL,
        ),
        PublicCorpus(
            key="movie_reviews",
            title="Movie reviews",
            description="Whole film reviews, positive or negative by the reviewer's rating.",
            texts=2_000,
            megabytes=4.0,
            credit="Bo Pang and Lillian Lee, 2004",
            licence="CC BY 4.0",
            url=_CORNELL,
        ),
        PublicCorpus(
            key="subjectivity",
            title="Subjectivity",
            description="Sentences from reviews (subjective) and from plot summaries (objective).",
            texts=10_000,
            megabytes=0.5,
            credit="Bo Pang and Lillian Lee, 2004",
            licence="CC BY 4.0",
            url=_CORNELL,
        ),
        PublicCorpus(
            key="twitter_samples",
            title="Twitter samples",
            description="Tweets labelled by their emoticons, which are still in the text.",
            texts=10_000,
            megabytes=16.0,
            credit="Collected for NLTK in 2015; copyright Twitter, Inc.",
            licence="Twitter Developer Agreement",
            url="https://www.nltk.org/nltk_data/",
        ),
        PublicCorpus(
            key=NEWSGROUPS,
            title="20 Newsgroups",
            description="Posts to twenty forums, without their headers, signatures and "
            "quotations. Posts with nothing else in them are left out.",
            texts=18_846,
            megabytes=14.0,
            credit="Collected by Ken Lang, 1995",
            licence="No licence stated",
            url="http://qwone.com/~jason/20Newsgroups/",
        ),
    )
}


def _fetch_newsgroups() -> Iterator[float]:
    from sklearn.datasets import _twenty_newsgroups, fetch_20newsgroups

    _require_answer(_twenty_newsgroups.ARCHIVE.url)
    yield 0.1  # scikit-learn says nothing more until it has finished
    fetch_20newsgroups(n_retries=1)


def _fetch_nltk(key: str) -> Iterator[float]:
    from nltk.downloader import Downloader, ErrorMessage, ProgressMessage

    downloader = Downloader()
    _require_answer(downloader.url)
    for message in downloader.incr_download(key):
        if isinstance(message, ErrorMessage):
            raise OSError(message.message)
        if isinstance(message, ProgressMessage):
            yield message.progress / 100


def _require_answer(url: str) -> None:
    """Offline, the libraries' own loaders can wait for minutes before they give up."""
    request = urllib.request.Request(urljoin(url, "/"), method="HEAD")
    try:
        urllib.request.urlopen(request, timeout=SECONDS_TO_ANSWER).close()
    except urllib.error.HTTPError as refusal:
        refusal.close()  # any answer shows that the server is there
    except (OSError, HTTPException) as error:
        certificates.report_refusal(error, "The publisher")
        raise InputError(
            "The publisher cannot be reached: this computer seems to be offline. "
            "The samples and your own files work without the internet."
        ) from None


def _read_nltk(key: str) -> Iterator[tuple[str, str]]:
    import nltk.corpus

    reader = getattr(nltk.corpus, key)
    if key == "twitter_samples":
        for label in ("negative", "positive"):
            yield from ((text, label) for text in reader.strings(f"{label}_tweets.json"))
        return
    for label in reader.categories():
        for file in reader.fileids(label):
            # NLTK declares `subjectivity` as Latin-1, but its files are UTF-8.
            with reader.abspath(file).open() as stream:
                content = stream.read().decode("utf-8")
            texts = [content] if key == "movie_reviews" else content.split("\n")
            yield from ((text, label) for text in texts)


def _read_newsgroups() -> Iterator[tuple[str, str]]:
    from sklearn.datasets import fetch_20newsgroups

    # Headers name the forum and the sender, which gives the answer away.
    posts = fetch_20newsgroups(
        subset="all", remove=("headers", "footers", "quotes"), download_if_missing=False
    )
    return zip(posts.data, (posts.target_names[target] for target in posts.target), strict=True)
