quick:
  other_problems: 2
cost: 170000 # of the full preset, in runs of NB-COIN
