study:
  coin_methods: [COIN, COIN/WT, NB-COIN, NB-COIN/WT, CNB-COIN, SNE-COIN, HNE-COIN, CNE-COIN]
  objectives: [makespan, flow_time, makespan+flow_time]
  instances: ta001-030
  seeds: 42,2026-2034
  population: 100
  generations: 400
  settings: {}
  tuning_machines: [5, 10, 20]
  tuning_streams: "9001"
  rate_factors: [0.5, 0.7, 1, 1.4]
  tracked_objectives: [makespan, makespan+flow_time]
  tracked_instances: ta001-004,ta011-014,ta021-024
  tracked_seeds: "42"
quick:
  coin_methods: [COIN, NB-COIN, NB-COIN/WT]
  objectives: [makespan, makespan+flow_time]
  instances: ta001-003
  seeds: 42,2026
  generations: 30
  tuning_machines: [5]
  tracked_instances: ta001-002
# Tracking trebles a run's cost, so its grid stays small.
full:
  objectives: [makespan, flow_time, idle_time,
    makespan+flow_time, makespan+idle_time, flow_time+idle_time, makespan+flow_time+idle_time]
cost: 66000 # of the full preset, in runs of NB-COIN
