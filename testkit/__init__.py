"""What tests and benchmarks share: bots, stand-ins and simulated rooms."""
