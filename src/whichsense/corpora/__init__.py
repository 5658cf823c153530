"""Jobs over whole corpora: tagging to files, concordances and counts."""
