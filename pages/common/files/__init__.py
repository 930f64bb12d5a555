"""Taking in a file: the box to drop it on, and how it was read. Data and My data share these."""
