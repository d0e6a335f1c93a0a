study:
  field_methods: [COIN, COIN/WT, NB-COIN, NB-COIN/WT, CNB-COIN, SNE-COIN, HNE-COIN, CNE-COIN,
    EHBSA/WO, EHBSA/WT, NHBSA/WO, NHBSA/WT, ROSE/WT, GM-EDA, RK-EDA, PL-EDA]
  further_methods: [ROSE/WO, SR-ROSE/WO, SR-ROSE/WT, SH-ROSE/WO, SH-ROSE/WT]
  population: 100
  generations: 400
  settings: {}
  survival_objective: makespan+flow_time
  survival_instances: ta001-030
  survival_seeds: 42,2026-2027
  instances: ta001-004,ta011-014,ta021-024
  seeds: 42,2026-2027
  # Each says that the first method beats the second on the objective.
  conclusions:
    - [NB-COIN/WT, NB-COIN, makespan]
    - [NB-COIN, COIN, makespan]
    - [NHBSA/WT, NB-COIN, makespan]
    - [NHBSA/WT, ROSE/WT, makespan]
    - [NB-COIN, NHBSA/WO, makespan+flow_time]
    - [RK-EDA, NB-COIN, makespan+flow_time]
  # Each applies to the methods whose name holds the key.
  variations:
    COIN: [{learning_rate: 0.01}, {learning_rate: 0.1}, {good_share: 0.25}, {bad_share: 0.25}, {floor: 0.003}]
    HBSA: [{bias: 0.0005}, {bias: 0.05}]
    RK-EDA: [{selection_share: 0.1}, {selection_share: 0.5}, {least_deviation: 0.02}, {least_deviation: 0.1}]
    ROSE: [{window: 1}, {window: 10}, {position_power: 1}]
  # The study's own Pareto grids, whose runs are already stored.
  objective_sets: [makespan+flow_time, makespan+idle_time, flow_time+idle_time, makespan+flow_time+idle_time]
  repeat_instances: ta001-020
  repeat_seeds: 42,2026-2034
  further_instances: ta001-010
  common_instances: ta021-030
  common_seeds: 42,2026-2029
quick:
  generations: 30
  survival_instances: ta001-002
  survival_seeds: 42,2026
  instances: ta001-002
  seeds: "42"
  objective_sets: [makespan+flow_time, makespan+idle_time]
  repeat_instances: ta001-002
  repeat_seeds: 42,2026
  further_instances: ta001-002
  common_instances: ta021-022
  common_seeds: "42"
full:
  survival_seeds: 42,2026-2034
  instances: ta001-030
  seeds: 42,2026-2034
  further_instances: ta001-030
  common_seeds: 42,2026-2034
cost: 46000 # of the full preset, in runs of NB-COIN
