"""Events into Polish sentences, and sentences into sound."""
