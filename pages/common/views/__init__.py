"""Views turn results into HTML. They hold no widgets and do no arithmetic of their own."""
