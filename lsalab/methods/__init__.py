"""The two papers' systems, and the baselines that they are measured against."""
