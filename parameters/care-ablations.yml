study:
  objectives: [makespan, flow_time]
  instances: ta001-030
  seeds: 42,2026
  population: 100
  generations: 400
  settings: {}
  tuning_machines: [5, 10, 20]
  tuning_streams: 9001-9002
  least_shares: [0.02, 0.1, 0.25]
  temperatures: [0.05, 0.25, 1]
  steadiness_instances: ta001-010
  steadiness_seeds: 42,2026-2034
  objective_sets: [makespan+flow_time, makespan+idle_time, flow_time+idle_time, makespan+flow_time+idle_time]
quick:
  instances: ta001-002
  seeds: "42"
  generations: 30
  tuning_machines: [5]
  tuning_streams: "9001"
  steadiness_instances: ta001-002
  steadiness_seeds: 42,2026
  objective_sets: [makespan+flow_time, makespan+idle_time]
full:
  seeds: 42,2026-2034
  tuning_streams: 9001-9010
  steadiness_instances: ta001-030
cost: 39000 # of the full preset, in runs of NB-COIN
