cost: 22000 # of the full preset, in runs of NB-COIN
