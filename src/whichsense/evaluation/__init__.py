"""Scoring, intervals and tests of difference."""
