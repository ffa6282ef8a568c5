"""Side-by-side timings. Run `make bench`; docs/measurement.md gives the method."""
