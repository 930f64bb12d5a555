"""Every part of Streamlit's page that our sheets and scripts reach by its private name.

They write `:--main`, as CSS's draft for custom selectors does, and `read` puts in the real one.
"""

import re
from pathlib import Path

SELECTORS = {
    "app": ".stApp",
    "connected": "[data-test-connection-state=CONNECTED]",
    "idle": "[data-test-script-state=notRunning]",
    "stale": "[data-stale=true]",
    "loading": "[data-testid^=stSkeleton]",
    "header": ":is([data-testid=stHeader], [data-testid=stToolbar])",
    "header-item": ".rc-overflow-item",
    "link": "a[data-testid$=NavLink]",
    "sidebar": "[data-testid=stSidebar]",
    "open-sidebar": "[data-testid=stSidebar][data-collapsed=false]",
    "sidebar-menu": "[data-testid=stSidebarNavItems]",
    "sidebar-content": "[data-testid=stSidebarUserContent]",
    "close-sidebar": "[data-testid=stSidebarCollapseButton] button",
    "reopen-sidebar": "[data-testid=stExpandSidebarButton]",
    "main": "[data-testid=stMain]",
    "content": "[data-testid=stMainBlockContainer]",
    "bottom": "[data-testid=stBottomBlockContainer]",
    "stack": "[data-testid=stVerticalBlock]",
    "row": "[data-testid=stHorizontalBlock]",
    "element": "[data-testid=stElementContainer]",
    "wrapper": "[data-testid=stLayoutWrapper]",
    "heading-text": "[data-testid=stHeading] [data-testid=stMarkdownContainer]",
    "button": ".stButton button",
    "download-button": ".stDownloadButton button",
    "progress": "[data-testid=stProgress]",
    "exception": "[data-testid=stException]",
    "chart": "[data-testid=stPlotlyChart]",
    "code": "[data-testid=stCode]",
    "slider": "[data-testid=stSlider]",
    "table": ":is([data-testid=stDataFrame], #portal)",  # a cell's editor opens in the portal
    "uploader": "[data-testid=stFileUploader]",
    "drop-zone": "[data-testid=stFileUploaderDropzone]",
    "input-hint": "[data-testid=InputInstructions]",
}


def read(sheet_or_script: Path) -> str:
    return resolved(sheet_or_script.read_text(encoding="utf-8"))


def resolved(written: str) -> str:
    return re.sub(r":--([a-z-]+)", lambda found: SELECTORS[found[1]], written)
