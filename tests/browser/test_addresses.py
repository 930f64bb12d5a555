"""Links lead back to the app when it is under a base path, or inside another page."""

import os
import re

import pytest
import segno
from playwright.sync_api import expect

from pages.common.server import classroom
from tests.support.browsing import visit
from tests.support.servers import free_port, running, streamlit_run


@pytest.mark.long
def test_a_classroom_under_a_base_path(new_tab):
    port, tab, student = free_port(), new_tab(), new_tab()
    settings = {
        classroom.CLASSROOM_VARIABLE: "127.0.0.1",
        "STREAMLIT_SERVER_BASE_URL_PATH": "/course/lab/",
    }
    address = f"http://127.0.0.1:{port}/course/lab"
    with running(streamlit_run("app.py", port), port, "/course/lab", env=os.environ | settings):
        assert "--accent:" in tab.request.get(address).text()
        visit(tab, f"{address}/teach")
        expect(tab.locator(".invitation .address")).to_have_text(address)
        expect(tab.locator(".invitation .qr")).to_have_attribute("src", code_of(address))
        visit(tab, f"{address}/predict?data=slp3")
        visit(student, shared(tab, f"{address}/predict"))
        expect(student.locator(".verdict .big")).to_have_text("65.1% negative")


@pytest.mark.parametrize(
    "path", ["", "predict", "predict/", "no-such-page", "index.html", "?data=slp3"]
)
def test_every_address_brings_the_style_sheet(server, tab, path):
    assert "--accent:" in tab.request.get(f"{server}/{path}").text()


def test_a_file_is_not_taken_for_a_page(server, tab):
    assert tab.request.get(f"{server}/favicon.png").headers["content-type"] == "image/png"


def test_share_inside_a_frame_of_the_same_origin(server, new_tab):
    tab = new_tab()
    host = f"{server}/course/week-3.html"
    frame = '<iframe src="/predict?data=slp3" width="1300" height="740"></iframe>'
    tab.route(host, lambda route: route.fulfill(content_type="text/html", body=frame))
    tab.goto(host)
    app = tab.frame_locator("iframe")
    expect(app.locator(".verdict .big")).to_have_text("65.1% negative")
    shared(app, f"{server}/predict")


def shared(app, page):
    app.get_by_role("button", name="Share").click()
    box = app.get_by_label("The link", exact=True)
    expect(box).to_have_value(re.compile(re.escape(f"{page}?shared#1.")))
    code = app.get_by_role("dialog").locator(".qr")
    expect(code).to_be_visible()
    expect(code).to_have_attribute("src", code_of(box.input_value()))
    return box.input_value()


def code_of(url):
    return segno.make_qr(url, error="L").svg_data_uri(light="white", omitsize=True)
