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
RATING = _words("rating ratings stars star score overall rate grade bewertung")
NEITHER = _words(
    "id ids idx uuid date time timestamp created updated url link confidence probability "
    "split fold file filename path unnamed user username address"
)
KNOWN = TEXT | LABEL | MAYBE_LABEL | RATING | NEITHER | {"index", "name", "author"}

CLASSES = _words(
    "pos neg neu positive negative neutral spam ham good bad fake real subjective objective"
)
FLAGS = _words("0 1 -1 true false yes no")
SPLITS = _words("train training test testing dev val valid validation eval")
UNLABELLED = _words("unsup unlabelled unlabeled")


def words_in(name: str) -> set[str]:
    """`reviewText`, `review_text` and `Review text` all give {"review", "text"}."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200])
    return set(re.findall(r"[^\s_.:?()/\-]+", spaced.casefold()))


def is_column_name(cell: str) -> bool:
    words = words_in(cell)
    return bool(words) and words <= KNOWN
