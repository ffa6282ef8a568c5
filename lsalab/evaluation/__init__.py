"""From methods and datasets to `Results`: ROUGE, intervals, paired tests and sweeps."""
