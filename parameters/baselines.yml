cost: 92000 # of the full preset, in runs of NB-COIN
