import asyncio
import gzip

from pages.common.server import compression
from tests.support import loops

SCRIPT = max(compression.STATIC.glob("js/Text*.js"))
ADDRESS = f"/lab/static/js/{SCRIPT.name}"


def bodies(*requests):
    async def streamlit(scope, receive, send):
        await send({"body": b"left to Streamlit"})

    async def get(path, accepted):
        sent, headers = asyncio.Queue(), [(b"accept-encoding", accepted)]
        scope = {"type": "http", "method": "GET", "path": path, "headers": headers}
        await app(scope, None, sent.put)
        return [sent.get_nowait() for _ in range(sent.qsize())][-1]["body"]

    async def together():
        return await asyncio.gather(*(get(*request) for request in requests))

    app = compression.compressing(streamlit)
    return loops.run(together())


def test_a_class_shares_one_compressed_copy():
    first, *others = bodies(*[(ADDRESS, b"gzip, deflate")] * 5)
    assert gzip.decompress(first) == SCRIPT.read_bytes()
    assert all(body is first for body in others)


def test_all_else_is_left_to_streamlit():
    requests = [(ADDRESS, b"identity"), ("/static/js/none.js", b"gzip"), ("/predict", b"gzip")]
    assert set(bodies(*requests)) == {b"left to Streamlit"}
