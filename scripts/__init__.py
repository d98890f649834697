"""Set-up, table building, training, benchmarks and rehearsal."""
