"""The server that the pages run on."""
