"""What a user takes away: tables, notebooks and other downloads."""
