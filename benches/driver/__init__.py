"""Writes the inputs of the benchmarks, builds and runs them, and prints their figures."""
