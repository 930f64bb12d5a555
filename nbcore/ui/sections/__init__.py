"""The larger parts of pages: widgets and views together."""
