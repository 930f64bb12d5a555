"""Judging models: metrics, cross-validation, curves and comparisons."""
