"""One spelling for words that a reader takes for the same.

Unicode's NFKC form would do too much (x² becomes x2, don´t two words) and too little (it keeps
invisible characters). The exported notebook carries this code, so it needs no library.
"""

import re
import unicodedata

ASCII = bytes(range(128))
# Curly apostrophes, then spaces that Python does not take for spaces.
LOOKALIKES = dict.fromkeys("’‘‛ʼ＇", "'") | dict.fromkeys("\u200b\u2800\u3164", " ")
ACCENT_AS_APOSTROPHE = re.compile(r"[`´′｀](?<=\w.)(?=\w)")

# Styled letters of which Unicode gives no plain form: small capitals, and white on black.
SMALL_CAPITALS = "ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡʏᴢ"
PLAIN = dict(zip(SMALL_CAPITALS, "abcdefghijklmnopqrstuvwyz", strict=True))
PLAIN |= {chr(a + n): chr(ord("A") + n) for a in (0x1F150, 0x1F170) for n in range(26)}
STYLED = re.compile(
    rf"[{SMALL_CAPITALS}\U0001f130-\U0001f189"  # and letters in boxes
    r"\U0001d400-\U0001d7ffℂℊ-ℎℐ-ℓℕℙ-ℝℤℨℬℭℯ-ℱℳℴ"  # bold, italic, script...
    r"Ⓐ-ⓩʰ-ʸˡ-ˣᴬ-ᵡᶜᶠᶻⁱⁿ"  # circled, raised
    r"０-９Ａ-Ｚａ-ｚ＠＃ｦ-ﾟ"  # full-width and half-width
    r"ĳĲ\ufb00-\ufdf9\ufe70-\ufefc]"  # ligatures, and the shapes of Arabic letters
    r"(?<![Ⓜ🅰🅱🅾🅿](?=\ufe0f))"  # but these are emoji
)

INVISIBLE = (
    r"[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c-\u200f\u202a-\u202e"
    r"\u2060-\u206f\ufe00-\ufe0f\ufeff\uffa0\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
    r"\u0640\u0332\u0333\u0335\u0336]"  # and ornaments: Arabic's tatweel, underlining, striking out
)
INVISIBLE_RUN = re.compile(f"{INVISIBLE}{INVISIBLE}*")  # `re` finds this sooner than [...]+
EMOJI = r"[©®‼⁉™ℹ\u2194-\u2bff〰〽㊗㊙\U0001f000-\U0001faff]"
AT_WORK = re.compile(
    rf"(?<={EMOJI})(?:\ufe0f?\u200d(?={EMOJI})|\ufe0f)"  # joins emoji, or colours one
    r"|(?<=[#*0-9])\ufe0f(?=\u20e3)|(?<=🏴)[\U000e0020-\U000e007f]+"  # a keycap; a flag
    r"|(?<=[\u0620-\u06ff])\u200c(?=[\u0620-\u06ff])"  # Persian's half space
)


def normalise(text: str) -> str:
    """Plain letters, straight apostrophes and nothing invisible."""
    if not text.isascii():
        encoded = text.encode(errors="replace")  # half an emoji becomes a question mark
        text, beyond_ascii = encoded.decode(), encoded.translate(None, ASCII).decode()
        for character, plain in LOOKALIKES.items():
            text = text.replace(character, plain)
        if STYLED.search(beyond_ascii) or INVISIBLE_RUN.search(beyond_ascii):
            text = without_invisibles(STYLED.sub(_plain, text))
        text = unicodedata.normalize("NFC", text)
    if "`" in text or "´" in text or "′" in text or "｀" in text:
        text = ACCENT_AS_APOSTROPHE.sub("'", text)
    return text


def without_invisibles(text: str) -> str:
    return INVISIBLE_RUN.sub(_if_at_work, text)


def _plain(letter: re.Match[str]) -> str:
    return PLAIN.get(letter[0]) or unicodedata.normalize("NFKC", letter[0])


def _if_at_work(invisible: re.Match[str]) -> str:
    needed = AT_WORK.match(invisible.string, invisible.start())
    return needed[0] if needed else ""
