"""Google Forms and Microsoft Forms: a few columns of their own, and then one for each question."""

import re

from nbcore.reading.columns import DATE
from nbcore.reading.table import Table
from nbcore.reading.tools.shapes import declare

# Google names the first column in the language of the form's owner.
TIMESTAMP = re.compile(
    "Timestamp|Horodateur|Zeitstempel|Marca temporal|Carimbo de data/hora|Informazioni cronologiche"
    "|Tijdstempel|Отметка времени|时间戳记|タイムスタンプ"
)
GOOGLE = re.compile(r"Email [Aa]ddress|Username|Total score|.* \[(Score|Feedback)\]")
MICROSOFT = re.compile(
    r"I[Dd]|Start time|Completion time|Email|Name|Last modified time|Language|Total points"
    r"|Quiz feedback|Grade posted time|(Points|Feedback) - .*"
)


def from_table(table: Table) -> Table | None:
    titles = table.titles
    if len(table.rows) < 2:
        return None
    if TIMESTAMP.fullmatch(titles[0]) and DATE.fullmatch(table.rows[1][0]):
        own = {titles[0], *filter(GOOGLE.fullmatch, titles)}
        return declare(table, "Google Forms", ignored=own, joiner=";")
    if {"Start time", "Completion time"} <= set(titles[:3]):
        own = set(filter(MICROSOFT.fullmatch, titles))
        return declare(table, "Microsoft Forms", ignored=own, joiner=";")
    return None
