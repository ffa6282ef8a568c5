"""Plots, widgets, HTML and terminal output. Views show what other packages compute."""
