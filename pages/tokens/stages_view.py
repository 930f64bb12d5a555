"""One text after each stage of the pipeline, with what the stage removed or changed marked."""

from collections.abc import Iterable, Iterator

from nbcore.questions.cleaning import Edit, case_edits, cleaning_edits
from nbcore.recipe import Recipe
from nbcore.text.languages import OWN_CAPITALS
from nbcore.text.tokenizers import Tokens, elision
from nbcore.tokens import GONE, Trace, ngrams
from pages.common.markup import Content, Html, b, div, quote, some_tokens, span, table, tag, token
from pages.common.numbers import plural
from pages.common.wording import value_name

MOST_CHARACTERS = 300
MOST_TOKENS = 60
SKLEARN = "scikit-learn's default"  # only for comparison: no recipe uses it

IDLE = {
    "clean": "Off. It can remove HTML, links, @handles and numbers.",
    "lowercase": "Off. “Great” and “great” are different words.",
    "stop_words": "Off. A stop list drops common words such as “the” and “of”.",
    "negation": "Off. It puts NOT_ before each word from a negation to the next punctuation.",
    "punctuation": "Off. Punctuation marks are counted like words.",
    "stemming": "Off. A stem or a lemma merges the forms of a word.",
}


def stage_views(steps: Trace, recipe: Recipe) -> dict[str, Content]:
    """What to show for each stage that is on."""
    cleans = any(name.startswith("remove_") for name in recipe.changes())
    words = recipe.tokenizer != "characters"
    cased = (text[: MOST_CHARACTERS + 1] for text in (steps.cleaned, steps.lowered))
    stems = words and recipe.stemming != "none"
    dropped = [old for old, new in zip(steps.stemmed, steps.final, strict=True) if old != new]
    views = {
        "language": _language(recipe),
        "clean": cleans and _edits(cleaning_edits(steps.text, recipe)),
        "lowercase": recipe.lowercase and _edits(case_edits(*cased)),
        "tokenizer": _listed(steps.raw),
        "stop_words": words and recipe.stop_words != "none" and _step(steps.raw, steps.stopped),
        "negation": words and recipe.negation and _step(steps.stopped, steps.negated),
        "punctuation": recipe.removes_punctuation and _step(steps.negated, steps.unpunctuated),
        "stemming": stems and _step(steps.unpunctuated, steps.stemmed),
        "ngrams": [
            some_tokens(dropped, "removed") if dropped else None,
            _listed(ngrams(steps.tokens, recipe), old=set(steps.tokens)),
        ],
    }
    whole_words = () if words else ("stop_words", "negation", "stemming")
    idle = IDLE | dict.fromkeys(whole_words, "This stage needs words, not characters.")
    return {stage: view or span(idle[stage], css="quiet") for stage, view in views.items()}


def stage_row(stage: str, view: Content, before: int, after: int) -> Html:
    size = span(after, css="quiet") if before == after else span(before, " → ", b(after))
    if stage == "language":  # it acts through later stages, so its row can head the column
        size = span("Vocabulary size", css="label")
    return div(div(view, css="tokens", dir="auto"), size, css="stage")


def tokenizers_side_by_side(cuts: dict[str, Tokens]) -> Html:
    ours = set(cuts["words"])
    rows: Iterator[list[Content]] = (
        [
            b(name if name == SKLEARN else value_name("tokenizer", name)),
            div(_listed(tokens, None if name == "characters" else ours), css="tokens"),
            len(tokens),
        ]
        for name, tokens in cuts.items()
    )
    header = ["Tokenizer", "Tokens (marked where they differ from ours)", "Number"]
    return table(header, rows, "The text cut by six tokenizers", css="prose")


def _language(recipe: Recipe) -> Html:
    does = [
        f"{capital} is the capital of {letter}"
        for capital, letter in OWN_CAPITALS.get(recipe.language, {}).items()
    ]
    if elision(recipe):
        does.append("An elided word such as d' is parted from the next")
    usual = "It decides lower-casing, elision (l'hôtel) and stems"
    return span(". ".join(does or [usual]), ".", css="quiet")


def _edits(edits: Iterable[Edit]) -> Html:
    """The start of a text, with what was taken out struck through and what is new marked."""
    parts: list[Content] = []
    room = MOST_CHARACTERS
    for old, new in edits:
        if old == new:
            parts.append(new[:room])
        elif len(old) == len(new) and new.strip():  # letter for letter
            parts.append(tag("mark", new[:room]))
        else:
            parts += [tag("del", old[:room]), tag("mark", new[:room]) if new.strip() else new]
        if (room := room - len(old)) < 0:
            parts.append(span(f"… (the first {MOST_CHARACTERS} characters)", css="quiet"))
            break
    return span(parts, style="--c:var(--accent)")


def _step(before: Tokens, after: Tokens) -> list[Html]:
    def shown(old: str, new: str) -> Html:
        if new == GONE:
            return token(old, "removed")
        if new == old or new.endswith(old):
            return token(new, "" if new == old else "changed")
        return span(tag("del", quote(old, 40), css="quiet"), " ", token(new, "changed"))

    pairs = [pair for pair in zip(before, after, strict=True) if pair[0] != GONE]
    return [*(shown(*pair) for pair in pairs[:MOST_TOKENS]), _more(len(pairs))]


def _listed(tokens: Tokens, old: set[str] | None = None) -> list[Html]:
    shown = tokens[:MOST_TOKENS]
    kinds = ["" if old is None or each in old else "changed" for each in shown]
    return [*map(token, shown, kinds), _more(len(tokens))]


def _more(count: int) -> Html:
    rest = f"and {plural(count - MOST_TOKENS, 'more token')}" if count > MOST_TOKENS else ""
    return span(rest if count else "No tokens.", css="quiet")
