"""Plain data to escaped HTML, for the explorer, saved pages and Jupyter alike."""
