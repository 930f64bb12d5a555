"""Where a corpus can come from besides a file: edits and public collections."""
