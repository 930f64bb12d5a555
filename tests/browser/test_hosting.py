import shutil

from playwright.sync_api import expect

from nbcore import read_corpus
from tests.support.servers import behind_nginx, settle, visit
from tests.support.tools import unavailable


def test_uploads_and_downloads_find_their_process_behind_nginx(new_tab):
    if not shutil.which("nginx"):
        unavailable("nginx is not installed")
    with behind_nginx() as port:
        for student in range(4):
            tab, texts = new_tab(), (f"good {student}", f"bad {student}")
            visit(tab, f"http://127.0.0.1:{port}/data")
            content = f"text,label\n{texts[0]},pos\n{texts[1]},neg\n".encode()
            file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": content}
            tab.locator("input[type=file]").first.set_input_files(file)
            expect(tab.get_by_test_id("stSidebar")).to_contain_text("mine.csv")
            tab.get_by_role("tab", name="Edit").click()
            settle(tab)
            with tab.expect_download() as download:
                tab.get_by_role("button", name="CSV").first.click()
            assert read_corpus(download.value.path().read_bytes(), name="a.csv").texts == texts
            tab.close()
