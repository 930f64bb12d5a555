"""A link as the sender sees it: what it holds, and its QR code."""

from nbcore.recipe import Recipe
from nbcore.samples import SAMPLES
from nbcore.serving.link import Link
from nbcore.sources.public_corpora import PUBLIC_CORPORA
from pages.common.markup import Content, Html, b, div, join, notice, quote, tag
from pages.common.numbers import plural
from pages.common.wording import differences

MOST_SCANNABLE = 1_200  # characters; a denser code is too fine for a phone to read off a screen


def qr_code(url: str) -> Html:
    if len(url.encode()) > MOST_SCANNABLE:
        return notice("This link is too long for a QR code. Copy it instead.")
    import segno

    picture = segno.make_qr(url, error="L").svg_data_uri(light="white", omitsize=True)
    return tag("img", css="qr", src=picture, alt="QR code of the link")


def contents(link: Link, page: str) -> Html:
    changed = differences(Recipe(seed=link.recipe.seed), link.recipe)
    settings = (join(name, ": ", quote(new, 60)) for name, _, new in changed)
    told = {"Positive class": link.positive, "Negative class": link.negative}
    rows: dict[str, Content] = {
        "Page": [page, [", ", link.tab] if link.tab else None],
        "Corpus": _corpus(link),
        **{name: quote(label, 40) for name, label in told.items() if label},
        "Settings": join(settings, between="; ") or "All at their defaults",
        "Seed": str(link.recipe.seed),
        "Sentence": _sentence(link),
    }
    return tag("dl", (div(tag("dt", name), tag("dd", value)) for name, value in rows.items()))


def _sentence(link: Link) -> Content:
    if not link.text:
        return "Empty"
    if link.hold:  # the dialog is on the projector too
        return tag("details", tag("summary", "Held, with its answer"), quote(link.text, 300))
    rest = f" ({plural(len(link.text), 'character')} in all)" if len(link.text) > 300 else None
    return ["“", quote(link.text, 300), "”", rest]


def _corpus(link: Link) -> Content:
    if link.own is None:
        named = PUBLIC_CORPORA[link.public] if link.public else SAMPLES[link.sample or ""]
        return [b(named.title), ", by name"]
    name = b(quote(link.own.name, 60))
    if link.own.corpus is None:
        return [name, ", by name only"]
    texts = plural(len(link.own.corpus), "text")
    return [name, f": its {texts} and labels are in the link, for anyone who has it to read"]
