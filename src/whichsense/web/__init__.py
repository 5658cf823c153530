"""The explorer page and the JSON API. They need the extra `serve`."""
