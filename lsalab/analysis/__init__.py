"""What texts mean and what they are about: `LSA` and `themes`.

Nothing is imported here, because `LSA` needs scikit-learn and `themes` does not.
"""
