study:
  methods: [COIN, COIN/WT, NB-COIN, NB-COIN/WT, CNB-COIN, SNE-COIN, HNE-COIN, CNE-COIN,
    EHBSA/WO, EHBSA/WT, NHBSA/WO, NHBSA/WT, ROSE/WT, GM-EDA, RK-EDA, PL-EDA]
  objectives: [makespan, flow_time, idle_time]
  instances: ta001-005
  example_instances: ta004
  pilot_seeds: "42"
  seeds: 42,2026-2034
  population: 100
  generations: 400
  settings: {}
quick:
  instances: ta001-002
  seeds: 42,2026
  generations: 30
cost: 3300 # of the full preset, in runs of NB-COIN
