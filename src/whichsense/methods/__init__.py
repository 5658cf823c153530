"""Ways to choose a sense, one file a method: candidates in, scores out."""
