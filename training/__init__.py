"""Trains the neural model. Run it as `python -m training`; docs/model.md is the model card."""
