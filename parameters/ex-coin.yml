cost: 3900 # of the full preset, in runs of NB-COIN
