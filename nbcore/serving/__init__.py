"""What a class needs from the server: worker processes, addresses and links."""
