"""What a class needs from the server: addresses and links."""
