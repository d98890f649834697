"""Fits models/voices.npz, and measures how often the referee knows who tried."""
