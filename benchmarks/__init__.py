"""Each module prints its figures against their targets: python -m benchmarks.NAME."""
