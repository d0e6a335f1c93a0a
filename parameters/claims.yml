cost: 120000 # of the full preset, in runs of NB-COIN
