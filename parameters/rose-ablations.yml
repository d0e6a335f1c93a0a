quick:
  selection_shares: [0.3, 0.5]
full:
  selection_objectives: [makespan, flow_time]
