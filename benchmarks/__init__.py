"""Side-by-side timings. Run `make bench`; docs/benchmarks.md gives the method."""
