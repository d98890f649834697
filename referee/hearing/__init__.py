"""Samples in; slaps, words and choruses out, each with its confidence."""
