cost: 12000 # of the full preset, in runs of NB-COIN
