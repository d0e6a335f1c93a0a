study:
  rival_methods: [NB-COIN/WT, NHBSA/WT, RK-EDA]
  objectives: [makespan, flow_time]
  instances: ta001-030
  seeds: 42,2026
  population: 100
  generations: 400
  settings: {}
  selection_objectives: [makespan]
  selection_shares: [0.2, 0.3, 0.4, 0.5]
  retained_shares: [0, 0.25, 0.75]
  budget_multiples: [1, 2, 4]
  # The grid of the study's table of variants, whose runs are already stored.
  variant_objectives: [makespan, flow_time, idle_time]
  variant_instances: ta021-030
  variant_seeds: 42,2026-2029
quick:
  instances: ta001-002
  seeds: "42"
  generations: 30
  selection_shares: [0.3, 0.5]
  variant_instances: ta021-022
  variant_seeds: 42,2026
full:
  seeds: 42,2026-2034
  selection_objectives: [makespan, flow_time]
  variant_instances: ta001-030
  variant_seeds: 42,2026-2034
cost: 67000 # of the full preset, in runs of NB-COIN
