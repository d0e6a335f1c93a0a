cost: 3300 # of the full preset, in runs of NB-COIN
