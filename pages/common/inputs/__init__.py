"""What a user has chosen, and how it is changed, undone, linked to and kept."""
