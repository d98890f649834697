"""Fetches and builds the models that hear and speak. Nothing else uses the network."""
