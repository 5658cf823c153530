"""Wordnets: source files to compiled arrays, and the objects that read them."""
