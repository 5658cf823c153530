"""Measures of how related two synsets are, one file a family."""
