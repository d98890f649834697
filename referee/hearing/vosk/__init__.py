"""Vosk: a small engine for slow laptops."""
