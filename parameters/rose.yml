cost: 18000 # of the full preset, in runs of NB-COIN
