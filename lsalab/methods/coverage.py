from lsalab.methods.baselines import Lead
class Coverage(Lead):
    name="coverage"
