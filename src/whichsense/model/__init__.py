"""The learned encoder and its files."""
