"""From a string to tokens, sentences, multiwords and candidate senses."""
