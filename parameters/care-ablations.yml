quick:
  objective_sets: [makespan+flow_time, makespan+idle_time]
