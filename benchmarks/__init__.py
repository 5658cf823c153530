"""Benchmarks. Run `python -m benchmarks`; docs/benchmarks.md has the results."""
