"""Programs that measure the figures in docs/figures.md."""
