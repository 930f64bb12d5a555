"""Whose a corpus is, and on what terms."""

from nbcore.samples import SAMPLES
from nbcore.sources.public_corpora import PUBLIC_CORPORA, PublicCorpus
from pages.common.inputs.saving import fits
from pages.common.inputs.state import Source


def credit(source: Source) -> str:
    if source.kind == "sample":
        sample = SAMPLES[source.name]
        return f"{sample.about} {sample.credit}"
    if source.kind == "project":
        return "The rows that are labelled on the page My data."
    edited = "With your edits. " if source.kind == "typed" else ""
    if source.origin in SAMPLES:
        return edited + SAMPLES[source.origin].credit
    if source.origin in PUBLIC_CORPORA:
        return edited + terms(PUBLIC_CORPORA[source.origin])
    if fits(source.corpus):
        return "Your own texts. This browser tab keeps them through a reload."
    return "Your own texts. After a reload, a file as large as this must be chosen again."


def terms(public: PublicCorpus) -> str:
    return f"{public.credit.rstrip('.')}. {public.licence}."
