study:
  methods: [COIN, COIN/WT, NB-COIN, NB-COIN/WT, CNB-COIN, SNE-COIN, HNE-COIN, CNE-COIN,
    EHBSA/WO, EHBSA/WT, NHBSA/WO, NHBSA/WT, ROSE/WT, GM-EDA, RK-EDA, PL-EDA]
  objectives: [makespan, flow_time, idle_time]
  instances: ta001-020
  seeds: 42,2026-2034
  strata_instances: [ta001-010, ta011-020, ta021-030]
  strata_seeds: 42,2026-2029
  population: 100
  generations: 400
  settings: {}
quick:
  instances: ta001-002
  seeds: 42,2026
  strata_instances: [ta001, ta011]
  strata_seeds: 42,2026
  generations: 30
cost: 12000 # of the full preset, in runs of NB-COIN
