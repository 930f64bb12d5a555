import shutil

import pytest
from playwright.sync_api import expect

from nbcore import read_corpus
from tests.support.browsing import downloaded, open_tab, upload, visit
from tests.support.servers import behind_nginx
from tests.support.tools import unavailable


@pytest.mark.long
def test_uploads_and_downloads_find_their_process_behind_nginx(new_tab):
    if not shutil.which("nginx"):
        unavailable("nginx is not installed")
    with behind_nginx() as port:
        for student in range(4):
            tab, texts = new_tab(), (f"good {student}", f"bad {student}")
            visit(tab, f"http://127.0.0.1:{port}/data")
            content = f"text,label\n{texts[0]},pos\n{texts[1]},neg\n".encode()
            upload(tab, "mine.csv", content)
            expect(tab.get_by_test_id("stSidebar")).to_contain_text("mine.csv")
            open_tab(tab, "Edit")
            assert read_corpus(downloaded(tab, "CSV")).texts == texts
            tab.close()
