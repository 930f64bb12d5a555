"""Questions that the pages ask of a trained model, each answered from its own numbers."""
