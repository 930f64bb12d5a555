import pytest

from nbcore.reading.decoding import decode, likely_encodings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "iso2022_jp"])
@pytest.mark.parametrize(
    "text", ["text,label\nfine,pos\n", "text,label\nとても良い映画でした,pos\n"]
)
def test_the_shortcut_names_the_encoding_as_chardet_does(text, encoding):
    data = (text * 5).encode(encoding)
    assert decode(data, None).encoding == next(iter(likely_encodings(data)))
