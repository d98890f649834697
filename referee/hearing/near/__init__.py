"""Judging a chorus from a phone held by each voice."""
