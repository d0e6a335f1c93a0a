quick:
  objective_sets: [makespan+flow_time, makespan+idle_time]
cost: 46000 # of the full preset, in runs of NB-COIN
