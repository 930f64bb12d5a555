"""Views turn results into HTML. They hold no widgets, and never run a model on a text."""
