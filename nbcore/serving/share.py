"""The part of a shared link after the #: a version, a dot, and compressed JSON in Base64.

A browser never sends that part in a request, so no server or proxy can log the text in it.
docs/api.md describes the format.
"""

import base64
import json
import re
import zlib
from dataclasses import replace
from typing import Any

from nbcore.corpus import Corpus
from nbcore.errors import InputError
from nbcore.recipe import Recipe
from nbcore.samples import SAMPLES, load_sample
from nbcore.serving.link import Link, Named
from nbcore.sources.public_corpora import PUBLIC_CORPORA

VERSION = 1
MARK = "shared"  # in the query, so that the app knows to wait for what follows the #
MAX_CHARACTERS = 7_500  # leaves room for the address in the 8 kB that any proxy lets through
MAX_BYTES = 250_000  # once decompressed
# The fields of a Link that are written as they are, and the type of each.
PLAIN: dict[str, type] = dict.fromkeys(("text", "positive", "negative", "origin", "tab"), str)
PLAIN |= {"locked": bool, "hold": bool}

DAMAGED = "It is damaged: perhaps it was cut short when it was copied. Ask for it again."
OVERSIZED = "It holds more than a link may. Ask for the corpus as a file."
NEWER = "It was made by a newer version of Naive Bayes Lab. Update this one to open it."


def url(address: str, page: str, payload: str) -> str:
    return f"{address}/{'' if page == 'start' else page}?{MARK}#{payload}"


def fitted(link: Link) -> tuple[Link, str]:
    """The link and its payload. A corpus that does not fit is named, and must go as a file."""
    if (payload := pack(link)) is None and link.own:
        link = replace(link, own=replace(link.own, corpus=None))
        payload = pack(link)
    if payload is None:
        raise InputError("Your text and word lists are too long for a link. Shorten them first.")
    return link, payload


def pack(link: Link) -> str | None:
    """None if it is too long."""
    own = link.own
    if own and own.corpus and own.corpus.characters + len(own.corpus) > MAX_BYTES:
        return None
    fields = {
        "data": link.sample,
        "public": link.public,
        "corpus": own and _written(own),
        "settings": link.recipe.changes() or None,
    } | {name: getattr(link, name) for name in PLAIN}
    said = {name: value for name, value in fields.items() if value not in (None, False)}
    data = json.dumps(said, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
    payload = f"{VERSION}." + base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")
    return payload if len(data) <= MAX_BYTES and len(payload) <= MAX_CHARACTERS else None


def unpack(payload: str) -> Link:
    if len(payload) > MAX_CHARACTERS:
        raise InputError(OVERSIZED)
    # Whatever follows the Base64, such as a sentence's full stop, is not ours.
    parts = re.match(r"(\d{1,6})\.([\w-]*)", payload, re.ASCII)
    if parts and int(parts[1]) > VERSION:
        raise InputError(NEWER)
    if not parts or int(parts[1]) != VERSION:
        raise InputError(DAMAGED)
    try:
        return _link(json.loads(_decompressed(parts[2])))
    except InputError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, zlib.error):
        raise InputError(DAMAGED) from None


def _written(own: Named) -> dict[str, Any]:
    if own.corpus is None:
        return {"name": own.name, "digest": own.digest}
    return {"name": own.name, "texts": own.corpus.texts, "labels": own.corpus.labels}


def _decompressed(text: str) -> bytes:
    stream = zlib.decompressobj()
    data = stream.decompress(base64.urlsafe_b64decode(text + "=="), MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(OVERSIZED)
    if not stream.eof:  # its checksum comes last
        raise InputError(DAMAGED)
    return data


def _link(said: dict[str, Any]) -> Link:
    json.dumps(said, ensure_ascii=False).encode()  # half a surrogate pair cannot be shown
    settings = said.get("settings", {})
    if not settings.keys() <= vars(Recipe()).keys():
        raise InputError(NEWER)
    if len(said.keys() & {"data", "public", "corpus"}) != 1:
        raise InputError(DAMAGED)
    if "data" in said:
        load_sample(said["data"])
    if "public" in said and said["public"] not in PUBLIC_CORPORA:
        raise InputError(NEWER)
    plain = {name: _typed(said[name], kind) for name, kind in PLAIN.items() if name in said}
    if plain.get("origin") not in (*SAMPLES, *PUBLIC_CORPORA):
        plain["origin"] = None
    own = _named(said["corpus"]) if "corpus" in said else None
    return Link(said.get("data"), Recipe(**settings), public=said.get("public"), own=own, **plain)


def _named(said: dict[str, Any]) -> Named:
    name = _typed(said["name"], str) or "Shared corpus"
    if "texts" not in said:
        return Named(name, _typed(said["digest"], str))
    corpus = Corpus(_typed(said["texts"], list), _typed(said["labels"], list))
    return Named(name, corpus.digest, corpus)


def _typed(value: Any, kind: type) -> Any:
    if not isinstance(value, kind):
        raise InputError(DAMAGED)
    return value
