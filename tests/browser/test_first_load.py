import re

import pytest

from benchmarks.browser import first_load

pytestmark = pytest.mark.long


@pytest.mark.parametrize("page", ["", "learn"])
def test_a_new_phone_fetches_only_what_an_entrance_needs(new_tab, server, page):
    sizes = first_load(new_tab(390, 844), f"{server}/{page}")
    assert sum(sizes.values()) <= 1_400_000
    assert not [name for name in sizes if re.search("plotly|dataframe|katex", name, re.IGNORECASE)]
