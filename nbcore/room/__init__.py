"""A live room: what the class is asked and what it sends back, kept in SQLite.

Most functions take a connection from `database`, so that a caller can commit many at once.
"""
