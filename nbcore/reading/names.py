"""What people call their columns and their classes. These lists only tip a guess."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


TEXT = _words(
    "text texts sentence sentences review reviews comment comments message messages tweet tweets "
    "content body document documents doc description headline title phrase utterance feedback "
    "response answer question post article abstract sms email summary input v2 data "
    "texte texto testo tekst satz phrase frase kommentar commentaire comentario avis reseña "
    "текст отзыв 文本 评论 内容 テキスト पाठ"
)
LABEL = _words(
    "label labels class classes sentiment polarity category categories target "
    "étiquette etiqueta etichetta klasse classe clase kategorie catégorie categoría categoria "
    "sentimiento метка класс 标签 类别 ラベル लेबल"
)
MAYBE_LABEL = _words(
    "topic emotion intent verdict tag tags spam genre type y v1 liked stance language lang output "
    "outcome mood tone"
)
# These name a label too, but as often a product's category or the target of an opinion.
LOOSE_LABEL = _words("category categories kategorie catégorie categoría categoria 类别")
SENTIMENT = _words("sentiment polarity sentimiento target")
RATING = _words("rating ratings stars star score overall rate grade bewertung")
NEITHER = _words(
    "id ids idx uuid date time timestamp created updated url link confidence probability "
    "split fold file filename path unnamed user username address"
)
MEASURES = _words(
    "count counts number num n likes retweets votes upvotes helpful helpfulness useful funny cool "
    "age year month day hour length len words price duration index row confidence probability"
)
BOOKKEEPING = _words("version sort asin annotator worker rater")
HEADINGS = _words("title headline summary subject name")
ASIDES = _words("reply replies note notes reason explanation rationale translation")
PREDICTED = _words("predicted prediction pred")
KNOWN = TEXT | LABEL | MAYBE_LABEL | RATING | NEITHER | {"index", "name", "author"}

CLASSES = _words(
    "pos neg neu positive negative neutral spam ham good bad fake real subjective objective"
)
FLAGS = _words("0 1 -1 true false yes no")
SPLITS = _words("train training test testing dev devtest val valid validation eval holdout")
PART = re.compile(r"(part|fold|split|batch|shard|chunk)[ _-]?\d+", re.IGNORECASE)
UNLABELLED = _words("unsup unlabelled unlabeled")
# What programs print for a missing value, and what people may also mean as an answer.
PRINTED_MISSING = _words("#n/a #value! #ref! #div/0! <na> nan \\n") | UNLABELLED
MISSING = PRINTED_MISSING | _words("na n/a null ?")


def words_of(name: str) -> list[str]:
    """`reviewText`, `review_text` and `Review text` all give ["review", "text"]."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200])
    return re.findall(r"[^\s_.:?()/\-]+", spaced.casefold())


def words_in(name: str) -> set[str]:
    return set(words_of(name))


def split_in(name: str) -> str:
    """The split that a file or key is named after: "test" for data/test2.csv or oos_test."""
    words = (word.rstrip("0123456789").removesuffix("set") for word in reversed(words_of(name)))
    return next((word for word in words if word in SPLITS), "")


def is_split(name: str) -> bool:
    """Whether a name says nothing but which part of the data this is: `test_set`, `fold3`."""
    rest = words_in(name) - {"set", "data", "split"}
    return bool(PART.fullmatch(name) or (len(rest) == 1 and split_in(name)))


def is_column_name(cell: str) -> bool:
    words = words_in(cell)
    return bool(words) and words <= KNOWN


def is_label_name(cell: str) -> bool:
    words = words_in(cell)
    return bool(words) and words <= LABEL | MAYBE_LABEL
