"""Training and measuring the networks that judge a chorus. See docs/chorus.md."""
