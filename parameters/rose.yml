study:
  methods: [COIN, COIN/WT, NB-COIN, NB-COIN/WT, CNB-COIN, SNE-COIN, HNE-COIN, CNE-COIN,
    EHBSA/WO, EHBSA/WT, NHBSA/WO, NHBSA/WT, ROSE/WT, GM-EDA, RK-EDA, PL-EDA]
  objectives: [makespan, flow_time, idle_time]
  objective_sets: [makespan+flow_time, makespan+idle_time, flow_time+idle_time, makespan+flow_time+idle_time]
  strata_instances: ta001-030
  instances: ta021-030
  seeds: 42,2026-2029
  # The study's reading of template survival on several objectives, inferred from its tables.
  # The chapter also runs the library's defaults: dominance, and no archive of survivors.
  template_survival: carried_score
  survivor_archives: [COIN/WT, NB-COIN/WT]
  population: 100
  generations: 400
  settings: {}
quick:
  strata_instances: ta001-002
  instances: ta021-022
  seeds: 42,2026
  generations: 30
cost: 18000 # of the full preset, in runs of NB-COIN
