cost: 870 # of the full preset, in runs of NB-COIN
