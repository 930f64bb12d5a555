"""The HTML of the wall, the phones and the lecturer's desk, from a snapshot of the room."""
